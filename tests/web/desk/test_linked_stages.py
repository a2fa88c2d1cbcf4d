import json

from tests.web.pages import Visitor

NAME = "<b>Grupo</b> B"
PLAN = [
    {"format": "ceros", "lives": 1, "name": "Grupo A"},
    {"format": "ceros", "lives": 1, "name": NAME, "from": {"take": "rest", "until_round": 1}},
]


def test_the_editor_links_stages_and_keeps_the_links_through_another_save(local, admin):
    cup = local.tournament(12, start=False)
    admin.open(f"/t/{cup.id}/desk/stages")
    second = {"2.format": "ceros", "2.take": "places", "2.first": 2, "2.last": 3, "2.carry": "yes"}
    admin.send(
        "save_stages", {"1.format": "round_robin", "1.groups": 3, "2.qualifiers": 2} | second
    )
    winners = {"3.take": "places", "3.source": 1, "3.last": 1, "3.1.take": "qualifiers"}
    admin.send("save_stages", {"3.format": "single_elimination", "3.name": "Copa"} | winners)
    dropouts = {"4.format": "ceros", "4.take": "rest", "4.source": 2, "4.until_round": 2}
    admin.send("save_stages", dropouts)
    seq = cup.read()["seq"]
    admin.send("save_stages")
    assert cup.read()["seq"] == seq
    assert cup.read()["stages"] == [
        {"format": "round_robin", "groups": 3},
        {"format": "ceros", "qualifiers": 2, "carry": True, "from": {"places": [2, 3]}},
        {
            "format": "single_elimination",
            "name": "Copa",
            "from": [{"stage": 1, "places": [1, 1]}, {}],
        },
        {"format": "ceros", "from": {"stage": 2, "take": "rest", "until_round": 2}},
    ]
    admin.send("save_stages", {"3.last": 2})
    assert "Stages 2 and 3 take the same pairs from stage 1" in admin.text

    admin.open(f"/t/{cup.id}/desk/format").send("draw")
    admin.open(f"/t/{cup.id}/desk/stages").send("save_stages", {"1.name": "Liguilla"})
    assert [each["name"] for each in cup.read("/bracket")["stages"]] == [
        "Liguilla",
        None,
        "Copa",
        None,
    ]


def test_a_ready_choice_names_its_stages_in_the_organiser_s_language(local, app):
    cup = local.tournament(8, start=False)
    desk = Visitor(app, cup.organiser, **{"Accept-Language": "es"}).open(f"/t/{cup.id}/desk/format")
    offered = (given["value"] for _, given in desk.page.tags if given.get("name") == "stages")
    desk.send("draw", stages=next(each for each in offered if "name" in json.loads(each)[0]))
    assert [stage["name"] for stage in cup.read()["stages"]] == ["Grupo A", "Grupo B"]
    assert cup.read()["status"] == "running"


def test_a_stage_shows_its_name_as_text_and_its_podium_as_soon_as_it_ends(local, admin):
    cup = local.tournament(4, stages=PLAN)
    for stage in 1, 2:
        for match in cup.matches(stage=stage, status="scheduled"):
            local.result(match["id"])
    assert cup.read("/standings")["status"] == "running"
    for page, words in {
        "": f"{NAME} Pair 3 2 Pair 4",
        "/standings": f"{NAME} Podium 1Pair 32Pair 4",
        "/print/standings": f"{NAME} Podium 1Pair 32Pair 4",
        "/hall?show=standings": f"{NAME} · Podium",
        "/bracket": NAME,
        "/standings?at=2": "no standings",
        "/matches": f"{NAME} · Round 1",
    }.items():
        assert words in admin.open(f"/t/{cup.id}{page}").text, page
        assert NAME not in admin.reply.text
    cup.play_out().read("/standings")
    assert "Champions · Grupo A" in admin.open(f"/t/{cup.id}").text
    assert admin.reply.text.count('class="champion"') == 2
    sheet = local.send("GET", f"{cup.path}/standings.csv").data.decode().splitlines()
    assert ",stage_name," in sheet[0] and f",{NAME}," in sheet[-1]


def test_a_tournament_of_one_stage_has_one_podium(local, admin):
    cup = local.tournament(2).play_out()
    cup.read("/standings")
    for page in "", "/desk":
        assert admin.open(f"/t/{cup.id}{page}").reply.text.count('class="champion"') == 1


def test_a_name_is_a_text_that_no_event_holds_and_an_erasure_reaches(local):
    cup = local.tournament(2, stages=[{"format": "ceros", "name": "Memorial Ane 1"}])
    assert "Memorial" not in repr(local.service.tournaments.history(cup.id, cup.read()["seq"]))
    assert cup.events()[0]["stages"][0]["name"] == "Memorial Ane 1"
    local.post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase")
    assert cup.read("/standings")["stages"][0]["name"] == "(erased)"


def test_a_source_that_gives_two_ways_or_bad_places_is_refused_by_its_path(local):
    for source, path in (
        ({"take": "qualifiers", "group": 1}, "stages[1].from.take"),
        ([{"places": [1]}], "stages[1].from[0].places"),
        ([], "stages[1].from"),
        (7, "stages[1].from"),
    ):
        body = {"name": "Cup", "stages": [{"format": "swiss"}, {"format": "swiss", "from": source}]}
        reply = local.send("POST", "/tournaments", body, token=local.admin)
        assert reply.status == 422 and f"{path}:" in reply.json["detail"]
