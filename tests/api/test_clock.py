"""A round's clock and lateness, through the API."""

from datetime import datetime, timedelta

import pytest

from mus.app.core.service import Service
from mus.audit.verifier import verify
from tests.support.api import LocalApi
from tests.support.sharing import local

__all__ = ["local"]

SWISS = [{"format": "swiss", "rounds": 2, "minutes": 50}]
LATENESS = {"lateness": {"grace": 10, "every": 5}}
STANDING = {"stones": [[40, 9], [12, 40], [25, 18]]}


@pytest.fixture(autouse=True)
def stopped(clock):
    clock.stop()


def set_clock(cup, action, **more):
    body = {"action": action, **more}
    return cup.api.send("POST", f"{cup.path}/clock", body, token=cup.organiser)


def feed(cup, match):
    [row] = cup.api.get(f"/matches/{match}/scoreboard.json")
    return row["clock"], row["time_left"]


def running(cup):
    return [(each["stage"], each["round"]) for each in cup.read("/clock")["clocks"]]


def due(local, match):
    return local.get(f"/matches/{match}/lateness")["games_due"]


def test_a_clock_runs_pauses_and_is_extended_also_across_a_restart(local, clock):
    cup = local.tournament(4, stages=SWISS)
    match = cup.matches()[0]["id"]
    assert feed(cup, match) == ("", "")
    assert set_clock(cup, "pause").problem == (409, "clock_not_started")
    [started] = set_clock(cup, "start").json["clocks"]
    ends_at = datetime.fromisoformat(started["ends_at"])
    assert ends_at == clock.now().replace(microsecond=0) + timedelta(minutes=50)
    assert {each["ends_at"] for each in cup.matches()} == {started["ends_at"]}
    assert set_clock(cup, "start").problem == (409, "clock_running")

    clock.advance(minutes=20)
    set_clock(cup, "pause")
    clock.advance(hours=1)
    shown = local.get(f"/matches/{match}")
    assert (shown["ends_at"], shown["seconds_at_pause"]) == (None, 1800)
    assert set_clock(cup, "extend").problem == (422, "wrong_minutes")
    set_clock(cup, "extend", minutes=5)
    assert feed(cup, match) == ("paused", "35:00")
    set_clock(cup, "resume")
    clock.advance(seconds=61)
    with Service(local.service.settings, clock) as restarted:
        [row] = LocalApi(restarted).get(f"/matches/{match}/scoreboard.json")
    assert (row["clock"], row["seconds_left"]) == ("running", 35 * 60 - 61)

    clock.advance(hours=1)
    assert feed(cup, match) == ("over", "0:00")
    assert [each["status"] for each in cup.matches()] == ["scheduled"] * 2
    set_clock(cup, "extend", minutes=3)
    assert feed(cup, match) == ("running", "3:00")
    verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines())


def test_a_new_round_a_redraw_and_a_reset_each_wait_for_a_new_start(local):
    cup = local.tournament(4, stages=SWISS)
    set_clock(cup, "start")
    for match in cup.matches():
        local.result(match["id"])
    assert [each["ends_at"] for each in cup.matches()] == [None] * 4
    set_clock(cup, "start", minutes=10)
    assert running(cup) == [(1, 2)]
    local.post(f"{cup.path}/undraw", {"reason": "Wrong"})
    local.post(f"{cup.path}/advance")
    assert running(cup) == []
    set_clock(cup, "start")
    set_clock(cup, "reset")
    assert running(cup) == []
    assert set_clock(cup, "start", round=3).problem == (409, "no_round")


def test_stages_alongside_start_together_and_can_be_paused_apart(local):
    knockout = {"format": "single_elimination", "minutes": 30}
    stages = [{"format": "round_robin", "qualifiers": 2}, knockout]
    cup = local.tournament(4, stages=[*stages, knockout | {"from": {"stage": 1, "take": "rest"}}])
    assert set_clock(cup, "start").problem == (422, "wrong_minutes")
    for match in cup.matches():
        local.result(match["id"])
    assert len(set_clock(cup, "start").json["clocks"]) == 2
    clocks = set_clock(cup, "pause", stage=3).json["clocks"]
    assert [(each["stage"], each["paused"]) for each in clocks] == [(2, False), (3, True)]


def test_the_times_of_a_drawn_stage_can_change(local):
    cup = local.tournament(4, stages=SWISS)
    local.patch(cup.path, {"stages": [{"format": "swiss", "rounds": 2, "minutes": 20}]})
    set_clock(cup, "start")
    assert feed(cup, cup.matches()[0]["id"]) == ("running", "20:00")


def test_the_table_may_stop_short_only_once_time_is_up(local, clock):
    cup = local.tournament(4, stages=SWISS, tables=2)
    path, table = f"/matches/{cup.matches()[0]['id']}", cup.token("table", table=1)
    set_clock(cup, "start")
    clock.advance(minutes=49, seconds=58)
    early = local.send("PUT", f"{path}/result", STANDING | {"reason": "Tired"}, token=table)
    assert early.problem == (422, "wrong_result")
    clock.advance(seconds=2)
    ended = local.put(f"{path}/result", STANDING, token=table)
    assert (ended["winner"], ended["games"], ended["unfinished_game"]) == (0, [1, 1], [25, 18])
    assert (
        'stones 40-9, 12-40, 25-18 "Time ran out"'
        in local.send("GET", f"{path}/record").data.decode()
    )
    assert "40–9, 12–40, (25–18)" in local.send("GET", f"{cup.path}/results.csv").data.decode()

    correction = {"stones": [[40, 9], [12, 40], [18, 25]], "reason": "Read the wrong way round"}
    assert local.put(f"{path}/result", correction)["winner"] == 1


def test_lateness_counts_from_the_call_and_stops_at_the_first_move(local, clock):
    cup = local.tournament(4, stages=[{"format": "single_elimination", **LATENESS}], tables=1)
    first, second = (match["id"] for match in cup.matches())
    clock.advance(minutes=14, seconds=59)
    assert due(local, first) == 0
    early = local.send("POST", f"/matches/{first}/lateness", {"late": 0}, token=cup.organiser)
    assert early.problem == (409, "not_due")
    clock.advance(seconds=1)
    assert (due(local, first), due(local, second)) == (1, 0)
    clock.advance(hours=1)
    assert local.get(f"/matches/{first}")["status"] == "scheduled"
    assert local.post(f"/matches/{first}/lateness", {"late": 0})["games"] == [0, 2]

    clock.advance(minutes=15)
    local.play(second, {"type": "start", "mode": "tally"})
    assert due(local, second) == 1
    local.play(second, {"type": "stones", "side": 0, "stones": 1})
    assert due(local, second) == 0


def test_a_timed_round_counts_lateness_from_its_start_less_its_pauses(local, clock):
    cup = local.tournament(4, stages=[SWISS[0] | LATENESS], tables=2)
    match = cup.matches()[0]["id"]
    for action in ("start", "pause", "resume"):
        clock.advance(minutes=10 if action == "pause" else 30)
        assert due(local, match) == 0
        set_clock(cup, action)
    clock.advance(minutes=5)
    assert due(local, match) == 1
