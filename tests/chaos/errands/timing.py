"""The calendar, the clock and lateness. The server's clock may be set back at any moment."""

from datetime import datetime, timedelta

from tests.chaos.desks import REASON, tournament

LONG_AGO = "2001-01-01T19:00:00Z"


def date_a_league(clerk):
    cup = tournament(clerk, 3, stages=[{"format": "round_robin"}], tables=1)
    first, second, _ = cup.start()
    dates = {"first": "2999-01-01T19:00", "timezone": "Europe/Madrid", "weekdays": ["tue"]}
    cup.do("date a stage's rounds", "POST ./schedule", {"stage": 1, **dates})
    # A worker calls this one, during whatever comes next.
    booking = {"table": 1, "scheduled_at": _from_now(cup, seconds=1)}
    cup.do("date a match or book its table", f"PATCH /matches/{first['id']}", booking)
    dating = f"POST /matches/{second['id']}/date", {"scheduled_at": _from_now(cup, days=7)}
    for kind, pair in zip(("propose a date", "agree on a date"), second["pairs"], strict=True):
        cup.do(kind, *dating, token=cup.token_of(pair))
    cup.do("take a stage's dates away", "POST ./unschedule", {"stage": 1})


def run_out_of_time(clerk):
    cup = tournament(clerk, 2, stages=[{"format": "single_elimination", "minutes": 50}])
    [match] = cup.start()
    path = f"/matches/{match['id']}"
    for action in ({"action": "start"}, {"action": "extend", "minutes": 5}, {"action": "pause"}):
        cup.do("set a clock", "POST ./clock", action)
    cup.do("start a match", f"POST {path}/commands", {"type": "start", "mode": "tally"})
    stones = {"type": "stones", "side": 1, "stones": 7}
    cup.do("send a guarded command", f"POST {path}/commands", {**stones, "game": 1})
    assert cup.refusal(f"POST {path}/commands", {**stones, "game": 2}) == (409, "moved_on")
    cup.do("enter a result as it stands", f"PUT {path}/result", {"as_it_stands": True, **REASON})
    assert cup.read(path)["unfinished_game"] == [0, 7]


def come_late(clerk):
    stage = {"format": "single_elimination", "lateness": {"grace": 10, "every": 5}}
    cup = tournament(clerk, 2, stages=[stage])
    [match] = cup.start()
    path = f"/matches/{match['id']}"
    cup.do("date a match or book its table", f"PATCH {path}", {"scheduled_at": LONG_AGO})
    cup.do("award games for lateness", f"POST {path}/lateness", {"late": 0, "games": 1})
    for present in (True, False):
        cup.do("note attendance", f"PUT {path}/attendance", {"present": present}, same=["present"])
    assert cup.read(f"{path}/lateness")["awarded_games"] == [0, 1]


def _from_now(cup, **span):
    return (datetime.fromisoformat(cup.read("./clock")["now"]) + timedelta(**span)).isoformat()
