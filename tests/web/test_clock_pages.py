"""The clock, lateness and unfinished games on the pages."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from mus.audit.verifier import verify
from tests.support.browser import PHONE, assert_accessible, wait_until_live
from tests.web.pages import Visitor
from tests.web.play.phones import ScriptedPhone, node

TIMED = {"format": "swiss", "rounds": 2, "minutes": 50}
TALLY = [
    {"type": "start", "mode": "tally"},
    *({"type": "stones", "side": side, "stones": n} for side, n in ((0, 40), (1, 40), (1, 7))),
]


@pytest.fixture
def cup(local, clock):
    clock.stop()
    stage = TIMED | {"lateness": {"grace": 10, "every": 5}}
    return local.tournament(4, stages=[stage], tables=2, rules={"games_to_win": 3})


def test_the_desk_runs_the_clock_and_every_screen_shows_it(cup, admin, clock):
    match = cup.matches()[0]
    m, t = f"/m/{match['id']}", f"/t/{cup.id}"
    pages = [t, f"{t}/hall", f"{t}/score", f"{t}/pairs/{match['pairs'][0]}", f"{t}/tables/1/pad"]
    pages += [f"{m}/{page}" for page in ("board", "overlay", "desk", "score")] + [f"{t}/desk"]
    admin.open(f"{t}/desk").send("clock-1-1", clock="start")
    ends_at = int(datetime.fromisoformat(cup.matches()[0]["ends_at"]).timestamp())
    for path in pages:
        assert f'data-ends-at="{ends_at}000"' in admin.open(path).reply.text, path
    clock.advance(minutes=8)
    admin.send("clock-1-1", clock="pause").send("clock-1-1", clock="extend")
    for path in pages:
        assert "47:00 paused" in admin.open(path).text, path


def test_the_hall_names_the_round_of_a_clock_that_is_not_every_tables(local, admin):
    cup = local.tournament(5, stages=[{"format": "single_elimination", "minutes": 50}], tables=2)
    local.post(f"{cup.path}/clock", {"action": "start"})
    assert "Quarter-final Until" in admin.open(f"/t/{cup.id}/hall").text
    local.result(cup.matches(round=1)[0]["id"], None, stones=[[25, 18]], reason="Time ran out")
    local.work()
    assert "(25)" in admin.open(f"/t/{cup.id}/bracket").text


def test_one_tap_awards_the_games_due_once_and_undo_takes_them_all_back(cup, admin, local, clock):
    match = cup.matches()[0]["id"]
    admin.open(f"/t/{cup.id}/desk").send("clock-1-1", clock="start")
    assert "owes" not in admin.text
    clock.advance(minutes=22)
    assert "after 22 min owes 2 games" in admin.open(admin.path).text
    before = admin.page
    admin.send(f"late-{match}-2", late=1)
    after, admin.page = admin.page, before
    admin.send(f"late-{match}-2", late=1, _key="from-another-tab")
    assert local.get(f"/matches/{match}")["games"] == [2, 0]
    admin.page = after
    admin.send("undo_action")
    assert local.get(f"/matches/{match}")["games"] == [0, 0]


def test_the_desk_says_that_the_pairs_of_a_match_without_a_pad_are_there(cup, admin, local, clock):
    match, other = (each["id"] for each in cup.matches())
    local.post(f"{cup.path}/clock", {"action": "start"})
    clock.advance(minutes=22)
    admin.open(f"/t/{cup.id}/desk").send(f"present-{match}", present="yes")
    assert [form for form in admin.page.forms if "late-" in form] == [f"late-{other}-2"]
    late = local.send("POST", f"/matches/{match}/lateness", {"late": 0}, token=cup.organiser)
    assert late.problem == (409, "not_due")
    assert f"late-{match}-2" in admin.send("undo_action").page.forms

    assert local.put(f"/matches/{match}/attendance", {"present": True})["games_due"] == 0
    assert "owes 2 games" in admin.open(f"/m/{match}/desk").send(f"absent-{match}").text
    local.put(f"/matches/{match}/attendance", {"present": True})
    local.patch(f"/matches/{match}", {"scheduled_at": "2099-01-01T19:00:00Z"})
    assert not local.get(f"/matches/{match}/lateness")["present"]


def test_a_match_that_waited_for_its_table_is_offered_its_own_clock(local, admin, clock):
    clock.stop()
    cup = local.tournament(4, stages=[TIMED], tables=1)
    first, waiting = (each["id"] for each in cup.matches())
    admin.open(f"/t/{cup.id}/desk").send("clock-1-1", clock="start")
    assert "own clock" not in admin.text
    clock.advance(minutes=45)
    local.result(first)
    local.work()
    admin.open(admin.path).send(f"own-clock-{waiting}", clock="start")
    assert [each["match"] for each in cup.read("/clock")["clocks"]] == [waiting]
    clock.advance(minutes=10)
    standing, table = {"stones": [[25, 18]]}, cup.token("table", table=1)
    early = local.send("PUT", f"/matches/{waiting}/result", standing, token=table)
    assert early.problem == (422, "wrong_result")

    local.post(f"{cup.path}/clock", {"action": "pause"})
    for path in (f"/t/{cup.id}", f"/t/{cup.id}/hall?show=matches", f"/m/{waiting}/board"):
        assert admin.open(path).text.count("40:00 paused") == 1, path
    admin.open(f"/t/{cup.id}/desk").send(f"clock-1-1-{waiting}", clock="resume")
    assert local.get(f"/matches/{waiting}/scoreboard.json")[0]["time_left"] == "40:00"


def test_undo_leaves_a_clock_as_it_would_have_been_and_records_tell_of_it(cup, admin, local, clock):
    admin.open(f"/t/{cup.id}/desk").send("clock-1-1", clock="start")
    running = cup.read("/clock")["clocks"]
    for slip in ("extend", "pause"):
        admin.send("clock-1-1", clock=slip)
        clock.advance(minutes=3)
        admin.send("undo_action")
        assert cup.read("/clock")["clocks"] == running
    admin.send("clock-1-1", clock="pause")
    local.post(f"{cup.path}/clock", {"action": "resume"})
    assert "has changed since" in admin.send("undo_action").text

    records = admin.open(f"/t/{cup.id}/desk/records").text
    for line in ("Clock started (50 min)", "Time added (5 min)", "Change to the clock undone"):
        assert f"{line} · Stage 1 · Round 1" in records
    verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines())


def test_a_pad_ends_its_match_as_it_stands_once_time_is_up(cup, app, admin, local, clock):
    match = cup.matches()[0]
    local.play(match["id"], *TALLY)
    local.post(f"{cup.path}/clock", {"action": "start"})
    pad = Visitor(app, cup.token("table", table=1)).open(f"/m/{match['id']}/pad")
    tap = pad.page.forms["taps-standing"] | {"command": json.dumps({"type": "result"})}
    assert pad.client.post(f"/m/{match['id']}/taps", data=tap).status_code == 422
    clock.advance(minutes=50)
    assert pad.client.post(f"/m/{match['id']}/taps", data=tap).status_code == 303

    local.work()
    m, t = f"/m/{match['id']}", f"/t/{cup.id}"
    for path, words in {
        m: "40–0, 0–40, 0–7 unfinished",
        f"{m}/desk": "0–7 unfinished",
        f"{m}/board": "0–7 unfinished",
        t: "7 stones",
        f"{t}/pairs/{match['pairs'][1]}": "(7–0)",
    }.items():
        assert words in admin.open(path).text, path


def test_a_pad_without_contact_knows_that_the_deciding_game_is_shorter(site, local, clock):
    with node() as order:
        phone = ScriptedPhone(order, site, clock, local.friendly("tally", deciding_target=20))
        for side, stones in ((0, 40), (1, 25), (1, 15), (0, 25)):
            phone.tap({"type": "stones", "side": side, "stones": stones})
        assert phone.picture["lastGame"] == {"number": 3, "winner": 0, "stones": [20, 0]}


def test_a_pair_reports_an_unfinished_game_and_the_other_confirms_it(cup, app, local, clock):
    match = cup.matches()[0]
    local.post(f"{cup.path}/clock", {"action": "start"})
    clock.advance(minutes=50)
    ours, theirs = (Visitor(app, cup.token_of(pair)) for pair in match["pairs"])
    ours.open(f"/t/{cup.id}/pairs/{match['pairs'][0]}")
    ours.send(f"report-{match['id']}", {"stones-1-0": 25, "stones-1-1": 18})
    assert "25–18 unfinished" in theirs.open(f"/t/{cup.id}/pairs/{match['pairs'][1]}").text
    [shown] = (given["value"] for _, given in theirs.page.tags if given.get("name") == "shown")
    theirs.send(f"confirm-{match['id']}", shown=shown)
    assert local.get(f"/matches/{match['id']}")["unfinished_game"] == [25, 18]


def test_the_desk_enters_an_unfinished_game_with_a_reason(cup, admin):
    admin.open(f"/m/{cup.matches()[0]['id']}/desk")
    level = {"stones.1.0": 18, "stones.1.1": 18, "reason": "Closing time"}
    assert "play one more deal" in admin.send("stones", level).text
    assert "won 0–0 (19–18)" in admin.send("stones", {"stones.1.1": 19}).text
    assert "won 0–0 (19–18)" in admin.open(f"/t/{cup.id}/desk/records").text


def test_times_are_set_at_the_desk_and_the_formats_say_when_they_would_end(local, admin):
    cup = local.tournament(8, start=False)
    admin.open(f"/t/{cup.id}/desk/stages").send("save_stages", {"1.minutes": 40, "1.every": 5})
    [stage] = cup.read()["stages"]
    assert (stage["minutes"], stage["lateness"]) == (40, {"grace": 0, "every": 5})
    assert "About 2 h 00: from now until" in admin.open(f"/t/{cup.id}/desk/format").text
    assert "About 4 h 40: from now until" in admin.open(f"/t/{cup.id}/desk/format?tables=1").text


def test_a_phone_and_a_tv_with_wrong_clocks_count_down_rightly(api, new_page):
    cup = api.tournament(4, stages=[TIMED], tables=2, rules={"games_to_win": 3})
    api.play(cup.matches()[0]["id"], *TALLY)
    api.post(f"{cup.path}/clock", {"action": "start"})
    pad, tv = new_page(cup.token("table", table=1), PHONE), new_page()
    pad.clock.set_system_time(datetime.now(UTC) + timedelta(hours=3))
    tv.clock.set_system_time(datetime(2001, 1, 1, tzinfo=UTC))
    pad.reload()
    tv.goto(f"/t/{cup.id}/hall")
    for page in (pad, tv):
        expect(page.locator(".clock")).to_have_text(re.compile(r"^4[5-9]:\d\d$"))
    wait_until_live(pad)
    end_it = pad.get_by_role("button", name="Time is up: end it as it stands")
    expect(end_it).to_be_hidden()

    # The server's time cannot be moved from here, so the phone is told a later one.
    later = str(int((datetime.now(UTC) + timedelta(hours=1)).timestamp() * 1000))
    pad.route("**/time", lambda route: route.fulfill(body=later))
    pad.clock.set_system_time(datetime.now(UTC) + timedelta(hours=5))
    expect(pad.locator(".clock")).to_have_text("Time is up")
    expect(end_it).to_be_visible()
    assert_accessible(pad)
