"""A tournament's announcement, the front page, and copying: by the API and at the desk."""

import pytest

from mus.schemas.tournament import NewTournamentSchema
from tests.support.calendars import verified
from tests.support.clock import MovableClock
from tests.web.pages import Visitor

DESCRIPTION = "Premios:\n1.º <b>jamón</b>\n\nCena & baile"
ANNOUNCED = {"starts_at": "2097-07-06T15:00:00Z", "venue": "Bar Txoko", "description": DESCRIPTION}
TERMS = {"places": 16, "fee": 12.5, "closes_at": "2097-07-01T20:00:00Z"}
SETTINGS = {
    "stages": [{"format": "round_robin", "name": "Liguilla", "qualifiers": 2}, {"format": "ceros"}],
    "rules": {"preset": "basque", "deje": True, "signals": {"31": "nod"}},
    "tables": 3,
    "draw": "protected",
    "auto_advance": False,
    "private": True,
    "reporting": "either",
    "timezone": "Europe/Madrid",
    "signup": TERMS,
    **ANNOUNCED,
}


def announced(tournament):
    return {field: tournament[field] for field in ANNOUNCED}


def test_each_field_is_set_changed_and_cleared_on_its_own_and_the_history_verifies(local):
    typed = " Premios: \r\n1.º  <b>jamón</b>\r\n\r\n\r\nCena & baile\n"
    given = {"starts_at": "2097-07-06T17:00+02:00", "venue": "Bar Txoko", "description": typed}
    cup = local.tournament(2, **given)
    assert announced(cup.read()) == ANNOUNCED
    assert local.patch(cup.path, ANNOUNCED)["seq"] == cup.read()["seq"] == len(cup.events())
    assert "tournament_amended" not in [event["type"] for event in cup.events()]
    assert announced(local.patch(cup.path, {"venue": "Plaza"})) == ANNOUNCED | {"venue": "Plaza"}
    assert cup.events()[-1]["announcement"]["venue"] == "Plaza"
    cleared = local.patch(cup.path, {"starts_at": None, "venue": "", "description": None})
    assert announced(cleared) == dict.fromkeys(ANNOUNCED)
    assert verified(cup)


def test_a_local_time_is_read_in_the_tournaments_zone(local):
    cup = local.tournament(0, start=False)

    def set_to(**body):
        return local.send("PATCH", cup.path, body, token=cup.organiser)

    assert set_to(starts_at="2027-07-06T17:00").problem == (422, "no_time_zone")
    summer = set_to(starts_at="2027-07-06T17:00", timezone="Europe/Madrid")
    assert summer.json["starts_at"] == "2027-07-06T15:00:00Z"
    assert set_to(starts_at="2027-01-06T17:00").json["starts_at"] == "2027-01-06T16:00:00Z"
    assert set_to(starts_at="2027-03-28T02:30").problem == (422, "no_such_time")
    for bad in ("Friday", "2027-07-06", 5, "0001-01-01T00:00+02:00", "9999-12-31T23:59"):
        assert set_to(starts_at=bad).status == 422, bad
    assert set_to(description="x" * 4001).status == set_to(description="a\0").status == 422


def test_erasing_a_name_blanks_every_description_that_held_it_but_not_a_namesake_bar(local):
    cup = local.tournament(0, start=False, venue="Bar Zubiri", description="Ask Ane Zubiri")
    local.patch(cup.path, {"description": "Ask\nZubiri"})
    player = cup.enter("Ane Zubiri", "Bo")["players"][0]["id"]
    cup.enter("Cleo", "Dan")
    local.post(f"{cup.path}/players/{player}/erase")
    assert (cup.read()["venue"], cup.read()["description"]) == ("Bar Zubiri", "(erased)")
    assert "Ask" not in str(cup.events())
    made = local.post(f"{cup.path}/copy", {"name": "Again", "pairs": True})
    assert (made["description"], made["pair_count"]) == (None, 1)


def test_the_page_shows_it_as_text_in_its_zone_and_leads_to_sign_up_until_the_draw(app, local):
    cup = local.tournament(2, start=False, timezone="Europe/Madrid", signup=TERMS, **ANNOUNCED)
    page = Visitor(app).open(f"/t/{cup.id}")
    assert "Saturday, July 6, 2097, 17:00" in page.text
    assert "Premios:\n1.º &lt;b&gt;jamón&lt;/b&gt;\n\nCena &amp; baile" in page.reply.text
    assert "room for 16 pairs. The fee is €12.50 a pair." in page.text
    assert "Deadline for signing up: Monday, July 1, 2097, 22:00." in page.text
    assert 'content="Saturday, July 6, 2097, 17:00 · Bar Txoko · 2 pairs"' in page.reply.text
    assert f'href="/t/{cup.id}/signup"' in page.reply.text
    local.post(f"{cup.path}/start")
    assert "Bar Txoko" in page.open(f"/t/{cup.id}").text and "/signup" not in page.reply.text


def test_no_page_leads_to_sign_up_once_the_deadline_has_passed(app, local, monkeypatch):
    cup, clock = local.tournament(0, start=False, signup=TERMS), MovableClock()
    monkeypatch.setattr(local.service, "clock", clock)

    def offered():
        link = f'href="/t/{cup.id}/signup"'
        return [link in Visitor(app).open(path).reply.text for path in ("/", f"/t/{cup.id}")]

    assert offered() == [True, True]
    clock.advance(days=365 * 100)
    assert offered() == [False, False]


def test_the_front_page_keeps_an_older_tournament_until_it_is_over(app, local, monkeypatch):
    monkeypatch.setattr("mus.web.public.home.LISTED", 1)
    monkeypatch.setattr("mus.web.public.home.LOOKED_BACK", 2)
    over = local.tournament(2).play_out()
    coming, newest = (local.tournament(0, start=False) for _ in range(2))
    page = Visitor(app).open("/").reply.text
    assert [cup.id in page for cup in (over, coming, newest)] == [False, True, True]


def test_the_desk_announces_in_the_chosen_zone_and_can_undo_it(admin, local):
    cup = local.tournament(0, start=False)
    typed = ANNOUNCED | {"starts_at": "2097-07-06T17:00", "timezone": "Europe/Madrid"}
    admin.open(f"/t/{cup.id}/desk/announcement").send("announce", typed)
    assert announced(cup.read()) == ANNOUNCED
    assert admin.page.forms["announce"]["starts_at"] == ["2097-07-06T17:00"]
    admin.send("announce", venue="").send("undo_action")
    assert announced(cup.read()) == ANNOUNCED


def test_a_copy_has_every_setting_but_no_date_token_or_result(local):
    assert SETTINGS.keys() == NewTournamentSchema().fields.keys() - {
        "name",
        "association",
        "season",
        "weight",
    }
    cup = local.tournament(0, start=False, **SETTINGS)
    cup.enter("Ane", "Bo", name="Ases", club="Oiartzun", seed=1, reserve="Eli")
    local.post(f"{cup.path}/pairs", {"name": "Bar Sol"})
    local.ok("DELETE", f"{cup.path}/pairs/{cup.enter('By', 'Mistake')['id']}")
    local.post(f"{cup.path}/start")
    old, body = cup.play_out().read(), {"name": "Again", "pairs": True}
    made = local.post(f"{cup.path}/copy", body, key="once")
    assert local.post(f"{cup.path}/copy", body, key="once") == made
    undated = {"starts_at": None, "signup": old["signup"] | {"closes_at": None, "open": False}}
    assert {key: made[key] for key in SETTINGS} == {key: old[key] for key in SETTINGS} | undated
    assert (made["name"], made["status"], made["match_count"]) == ("Again", "open", 0)
    path = f"/tournaments/{made['id']}"
    first, bar = local.items(f"{path}/pairs", token=made["organiser_token"])
    assert [player["name"] for player in first["players"]] == ["Ane", "Bo"]
    assert (first["club"], first["seed"], first["reserve"]["name"]) == ("Oiartzun", 1, "Eli")
    assert (bar["name"], bar["players"]) == ("Bar Sol", [])
    assert local.send("GET", path, token=cup.organiser).status == 403
    assert local.post(f"{path}/start")["seed"] != old["seed"]
    assert local.post(f"{cup.path}/copy", {"name": "Empty"})["pair_count"] == 0


def test_a_copy_stays_in_its_association_unless_another_secretary_makes_it(local):
    own, other = (local.post("/associations", {"name": name}) for name in ("Own", "Other"))
    cup, body = local.tournament(0, start=False, association=own["id"]), {"name": "Again"}
    assert local.post(f"{cup.path}/copy", body)["association"] == own["id"]
    theirs = local.post(f"{cup.path}/copy", body, token=other["secretary_token"])
    assert theirs["association"] == other["id"]
    local.patch(cup.path, {"private": True})
    refused = local.send("POST", f"{cup.path}/copy", body, token=other["secretary_token"])
    assert refused.problem == (403, "private")


@pytest.mark.parametrize(
    ("name", "then"),
    [("Fiestas 2026", "Fiestas 2027"), ("Liga 2026-27", "Liga 2027-28"), ("Copa 40", "Copa 40")],
)
def test_one_tap_on_the_front_page_copies_last_years(admin, local, name, then):
    cup = local.tournament(2, name=name).play_out()
    local.work()
    admin.open("/").path = f"/t/{cup.id}/desk/copy"
    assert "This is the copy" in admin.send(f"copy-{cup.id}").text
    assert local.get(f"/tournaments/{admin.path.split('/')[2]}")["name"] == then


def test_the_front_page_sorts_by_time_and_searches_names_and_venues(app, local):
    local.tournament(2, name="Zed done").play_out()
    local.tournament(0, start=False, name="Zed soon", timezone="Asia/Tokyo", **ANNOUNCED)
    local.tournament(0, start=False, name="Zed later", starts_at="2098-01-01T00:00Z")
    local.tournament(0, start=False, name="Zed sometime", venue="Peña Águila")
    local.tournament(0, start=False, name="Zed secret", private=True)
    local.tournament(2, name="Zed now")
    local.work()

    def listed(query):
        return Visitor(app).open(f"/?{query}").text.partition("Search")[2]

    order = ["Being played", "Zed now", "Coming up", "Zed soon", "Sunday, July 7, 2097, 00:00"]
    order += ["Zed later", "Zed sometime", "Past", "Zed done"]
    text = listed("q=zed")
    assert sorted(order, key=text.index) == order and "secret" not in text
    assert listed("q=AGUILA+zed").count("Zed") == listed("q=zed&status=finished").count("Zed") == 1
    assert "No tournament fits" in listed("q=%3Cb%3E%00")


@pytest.mark.parametrize(
    ("day", "written"),
    [("2027-07-06", "2027ko uztailaren 6a,"), ("2030-07-11", "2030eko uztailaren 11,")],
)
def test_a_basque_date_has_its_endings(app, local, day, written):
    cup = local.tournament(0, start=False, starts_at=f"{day}T17:00", timezone="UTC")
    assert written in Visitor(app).open(f"/t/{cup.id}?lang=eu").text
