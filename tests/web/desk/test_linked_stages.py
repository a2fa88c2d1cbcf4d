import json
import re

import pytest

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


def test_the_ready_tiers_take_a_pair_that_is_entered_late(local, admin):
    cup = local.tournament(8, start=False)
    admin.open(f"/t/{cup.id}/desk/format")
    offered = (given["value"] for _, given in admin.page.tags if given.get("name") == "stages")
    admin.send("draw", stages=next(each for each in offered if "tiers" in each))
    late = local.post(f"{cup.path}/pairs", {"players": ["Late", "Later"]})
    seq = cup.read()["seq"]
    admin.open(f"/t/{cup.id}/desk/stages").send("save_stages")
    assert cup.read()["seq"] == seq
    while scheduled := cup.matches(stage=1, status="scheduled"):
        for match in scheduled:
            local.result(match["id"])
        local.work()
    swiss, tiers = cup.read("/standings")["stages"][:2]
    order = [row["pair"] for row in swiss["groups"][0]["rows"]]
    assert late["id"] in order
    drawn = [{row["pair"] for row in tier["rows"]} for tier in tiers["groups"]]
    assert drawn == [set(order[:5]), set(order[5:])]


def test_places_down_to_the_last_are_shown_without_the_limit_that_stands_for_it(local, admin):
    cup = local.tournament(8, start=False, stages=[{"format": "swiss"}])
    admin.open(f"/t/{cup.id}/desk/stages")
    admin.send("save_stages", {"2.format": "ceros", "2.take": "places", "2.first": 5})
    assert "2. Place 5 and below" in admin.text
    assert [tag["value"] for _, tag in admin.page.tags if tag.get("name") == "2.last"] == [""]


@pytest.mark.parametrize(
    ("scores", "rules"),
    [([0, 1], "Wins → Game difference"), ([1, 1], "Wins → Game difference → Drawn by lot")],
)
def test_ceros_that_stop_say_why_only_some_of_a_shared_place_go_on(local, admin, scores, rules):
    stages = [{"format": "ceros", "rounds": 1, "qualifiers": 3}, {"format": "swiss"}]
    cup = local.tournament(4, stages=stages)
    for match, games in zip(cup.matches(), scores, strict=True):
        local.result(match["id"], (2, games))
    out = cup.read("/standings")["stages"][0]["groups"][0]["rows"][-1]["pair"]
    said = f"Still in at the end. Losses: 1 Who goes on from this shared place: {rules} "
    assert admin.open(f"/t/{cup.id}/standings").text.count(said) == 2
    assert admin.text.count("Who goes on") == 2
    assert admin.text.count("Drawn by lot") == 2 * rules.count("lot")
    assert said in admin.open(f"/t/{cup.id}/pairs/{out}").text


def test_a_pair_s_page_names_the_stage_of_its_bye_and_each_podium_that_it_stands_on(local, admin):
    b_group = {"format": "ceros", "lives": 1, "name": "B", "from": {"take": "rest"}}
    cup = local.tournament(3, stages=[{"format": "ceros", "lives": 1, "name": "A"}, b_group])
    (rests,) = {pair["id"] for pair in cup.pairs} - set(cup.matches()[0]["pairs"])
    a, b = cup.play_out().read("/standings")["stages"]
    second = a["podium"][1]["pair"]
    (in_b,) = (place["rank"] for place in b["podium"] if place["pair"] == second)
    said = f"Podium · A · Place 2 Podium · B · Place {in_b}"
    assert said in admin.open(f"/t/{cup.id}/pairs/{second}").text
    for page in f"pairs/{rests}", "pairs":
        assert re.search("A · Round 1 ?Bye", admin.open(f"/t/{cup.id}/{page}").text), page
    assert "has its own podium: A, B" in admin.open(f"/t/{cup.id}/standings").text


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
