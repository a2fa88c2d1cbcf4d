"""Random plans through the API: each ends, exports what verifies, rebuilds, and has its pages."""

import os
from random import Random

import pytest

from tests.regulations.tables import ended
from tests.tournament.plans import any_plan

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:3").split(":")))
PAGES = ("", "/bracket", "/standings", "/hall", "/print/standings", "/desk", "/desk/stages")
FILES = ("standings.csv", "results.csv", "scoreboard.json", "calendar.ics")


def insist(cup, dice, method, path, body):
    """Send the request, and again with either consent if it would void play."""
    reply = cup.api.send(method, path, body, token=cup.organiser)
    if reply.status == 409 and reply.json["code"] == "would_void":
        consent = dice.choice([{"keep_draw": True}, {"void": reply.json["matches"]}])
        reply = cup.api.send(method, path, body | consent, token=cup.organiser)
    assert reply.status == 200, reply.data


def make_trouble(cup, dice):
    played = [match for match in cup.matches(status="settled") if not match["absent"]]
    if played and dice.random() < 0.8:
        path, reason = f"/matches/{dice.choice(played)['id']}", {"reason": "misread"}
        correcting = ("PUT", f"{path}/result", reason | {"games": dice.sample([2, 1], 2)})
        insist(cup, dice, *dice.choice([correcting, ("POST", f"{path}/reopen", reason)]))
    else:
        insist(cup, dice, "POST", f"{cup.path}/pairs/{cup.pairs.pop()['id']}/withdraw", {})


def play_on(cup, dice):
    waiting = [match for match in cup.matches() if match["status"] in ("scheduled", "playing")]
    for match in waiting:
        cup.api.result(match["id"], dice.sample([2, dice.randrange(2)], 2))
    if not waiting:
        stages = cup.read("/standings")["stages"]
        ties = ((s["stage"], tie) for s in stages for tie in s.get("ties", ()) if tie["waiting"])
        stage, tie = next(ties)
        order = {"stage": stage, "order": tie["pairs"][::-1], "reason": "play-off"}
        insist(cup, dice, "POST", f"{cup.path}/ties", order)


def assert_pages_open(cup, organiser):
    cup.api.work()
    for page in PAGES:
        organiser.open(f"/t/{cup.id}{page}")
        assert organiser.status == 200, page
    assert {cup.api.send("GET", f"{cup.path}/{name}").status for name in FILES} == {200}


@pytest.mark.parametrize("seed", SEEDS)
def test_any_plan_runs_through_the_api(local, admin, seed):
    dice = Random(seed)
    plan = next(each for each in iter(lambda: any_plan(dice, 7), None) if each[2:])
    cup = local.tournament(7, stages=plan, draw="protected", tables=2)
    troubles = 4
    while cup.read()["status"] != "finished":
        play_on(cup, dice)
        if troubles and dice.random() < 0.5:
            troubles -= 1
            make_trouble(cup, dice)
            assert_pages_open(cup, admin)
    assert len({row["pair"] for row in ended(cup)["final"]}) == 7
    assert_pages_open(cup, admin)
