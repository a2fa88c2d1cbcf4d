import re
from datetime import timedelta

import pytest

from tests.support.calendars import LEAGUE, round_dates, schedule
from tests.web.pages import Visitor

TUESDAYS = {"first": "2999-01-01T19:00", "timezone": "Europe/Madrid", "weekdays": ["tue"]}


def undo(visitor):
    return visitor.send(next(form for form in visitor.page.forms if form.startswith("undo")))


def test_a_league_is_previewed_dated_with_a_day_off_and_undone(local, admin):
    cup = local.tournament(4, stages=LEAGUE)
    own = cup.matches()[-1]["id"]
    admin.open(f"/t/{cup.id}/desk/calendar").send("schedule", TUESDAYS)
    assert "Tue, Jan 15 19:00" in admin.text and set(round_dates(cup)) == {None}
    admin.send("schedule", skip=["2999-01-08"]).send("schedule", save="yes")
    dates = [f"2999-01-{day}T18:00:00Z" for day in ("01", "15", "22")]
    assert round_dates(cup) == dates
    assert admin.page.forms["schedule"]["skip"] == ["2999-01-08"]

    local.patch(f"/matches/{own}", {"scheduled_at": "2999-05-05T10:00:00Z"})
    before = [match["scheduled_at"] for match in cup.matches()]
    admin.send("schedule", weekdays=["fri"], overwrite="yes", save="yes")
    assert round_dates(cup)[0] == "2999-01-04T18:00:00Z"
    undo(admin)
    assert [match["scheduled_at"] for match in cup.matches()] == before
    assert "Rounds of stage 1 dated" in admin.open(f"/t/{cup.id}/desk/records").text


def test_a_form_without_a_weekday_says_so(local, admin):
    cup = local.tournament(2)
    admin.open(f"/t/{cup.id}/desk/calendar").send("schedule", TUESDAYS, weekdays=None)
    assert (admin.status, "Days of play: This is needed." in admin.text) == (422, True)


@pytest.mark.parametrize("path", ["", "/matches", "/print/draw", "/print/sheets", "/pairs/{pair}"])
def test_pages_show_the_clubs_time_in_their_language_wherever_the_reader_is(local, app, path):
    cup = local.tournament(2)
    schedule(cup)
    reader = Visitor(app, **{"Accept-Language": "es"})
    reader.client.set_cookie("mus_zone", "America%2FBoise")
    reader.open(f"/t/{cup.id}{path.format(pair=cup.pairs[0]['id'])}")
    assert "mar, 1 ene 19:00" in reader.text
    assert "En las mesas" not in reader.text


def test_the_desk_books_a_table_warns_of_a_clash_and_calls_early(local, admin):
    cup = local.tournament(4, tables=3, timezone="Europe/Madrid")
    for match in cup.matches():
        admin.open(f"/m/{match['id']}/desk").send("place", table=3, when="2999-01-01T19:00")
    assert "Table 3 is booked twice: Pair 1 – Pair 4 (Tue, Jan 1 19:00)" in admin.text
    assert (
        "booked twice"
        in Visitor(admin.client.application, local.admin).open(f"/t/{cup.id}/desk").text
    )
    admin.send("place", call="yes")
    assert [(m["table"], m["booked"]) for m in cup.matches()] == [(3, True), (3, False)]
    undo(admin)
    assert [(m["table"], m["booked"]) for m in cup.matches()] == [(3, True), (3, True)]
    assert "skip this time" in admin.send("place", when="2027-03-28T02:30").text


def test_pairs_agree_from_their_own_pages_and_the_organiser_overrules(local, app, admin, clock):
    cup = local.tournament(2, timezone="Asia/Tokyo")
    match, day = cup.matches()[0]["id"], (clock.now() + timedelta(days=9)).date()
    home, away = (Visitor(app, pair["token"]) for pair in cup.pairs)
    pages = [f"/t/{cup.id}/pairs/{pair['id']}" for pair in cup.pairs]
    home.open(pages[0]).send(f"date-{match}", when=f"{day}T19:00")
    assert "You proposed" in home.text
    away.open(pages[1]).send(f"date-{match}", when=f"{day}T21:00")
    assert "Pair 2 propose" in admin.open(f"/t/{cup.id}/desk/calendar").text
    assert "Both pairs agree" in home.open(pages[0]).send(f"agree-{match}").text
    assert cup.matches()[0]["scheduled_at"] == f"{day}T12:00:00Z"

    home.send(f"date-{match}", when=f"{day}T18:00")
    admin.open(f"/m/{match}/desk").send(f"accept-{cup.pairs[0]['id']}", proposed=f"{day}T09:00:00Z")
    assert (cup.matches()[0]["scheduled_at"], cup.matches()[0]["proposals"]) == (
        f"{day}T09:00:00Z",
        [],
    )
    (link,) = (
        a["href"] for _, a in home.page.tags if a.get("href", "").startswith(pages[0] + "/cal")
    )
    assert "Finala" in home.open(link.replace("=en", "=eu")).reply.text


def test_a_proposals_clash_names_the_date_that_is_proposed(local, app):
    cup = local.tournament(4, stages=LEAGUE)
    local.post(f"{cup.path}/schedule", TUESDAYS | {"stage": 1})
    first, *_, last = cup.matches()
    when = (local.service.clock.now() + timedelta(days=40)).strftime("%Y-%m-%dT19:00")
    local.patch(f"/matches/{last['id']}", {"scheduled_at": f"{when}:00Z"})
    pair = next(each for each in first["pairs"] if each in last["pairs"])
    phone = Visitor(app, cup.token_of(pair))
    local.patch(cup.path, {"timezone": "UTC"})
    local.patch(f"/matches/{first['id']}", {"scheduled_at": f"{when[:-5]}09:00:00Z"})
    phone.open(f"/t/{cup.id}/pairs/{pair}").send(f"date-{first['id']}", when=f"{when[:-2]}30")
    assert re.search(r"booked twice: [^;]* 19:00\); [^;()]*\([^)]* 19:30\)", phone.text)
