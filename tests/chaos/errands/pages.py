"""Writes that only the pages make: a pad's taps, and the desk's forms with their Undo."""

import json

from tests.chaos.desks import NAMES, tournament
from tests.chaos.phone import Phone

_RESULT = {"result": "games 2 1"}


def keep_a_tally(clerk):
    cup = tournament(clerk, 2, tables=1)
    match, table = cup.start()[0]["id"], cup.new_token("table", table=1)
    cup.do("start a match", f"POST /matches/{match}/commands", {"type": "start", "mode": "tally"})
    pad = Phone(cup, table).open(f"/m/{match}/pad")
    seen, known = cup.read(f"/matches/{match}"), []
    joined = seen["seq"]
    for stones in (2, 2, 5):
        guards = {"game": 1, "seq": seen["seq"], "since": joined, "known": " ".join(known)}
        seen = pad.tap("tap a pad", match, _stones(stones), guards)
        known.append(str(seen["undoes"]))
    assert pad.refusal_of_tap(match, _stones(3), {"game": 2}) == (409, "moved_on")
    # The last tap is lifted off the one that is meant, and put back.
    lifted = {"undone": 1, "stones_tallied": 1}
    pad.tap("take back a tap", match, {"type": "undo"}, {"undoes": known[1]}, besides=lifted)
    assert cup.read(f"/matches/{match}")["stones"] == [7, 0]


def undo_at_the_desk(clerk):
    cup = tournament(clerk, 4)
    desk, home = Phone(cup, cup.token), f"/t/{cup.id}/desk"
    desk.open(f"{home}/pairs/{cup.pair_ids[0]}").submit("remove a pair at the desk", "remove")
    desk.undo("undo a removal")
    stages = json.dumps([{"format": "single_elimination", "minutes": 50}])
    desk.open(f"{home}/format").submit("draw at the desk", "draw", {"stages": stages})
    desk.submit("set a clock at the desk", "clock-1-1", {"clock": "start"})
    desk.undo("undo a clock's change")
    match, other = (each["id"] for each in cup.scheduled())
    desk.open(f"/m/{match}/desk").submit("enter a result at the desk", "quick", _RESULT)
    desk.undo("undo a result")
    scorer = Phone(cup, cup.new_token("scorer")).open(f"/m/{match}/score")
    scorer.submit("enter a result on a scorer's page", "quick", _RESULT)
    scorer.undo("undo a scorer's result")
    assert [each["id"] for each in cup.scheduled()] == [match, other]


def sign_up_and_draw(clerk):
    cup = tournament(clerk, 2, signup={})
    names = dict(zip(("first", "second"), NAMES[2], strict=True))
    Phone(cup).open(f"/t/{cup.id}/signup").submit("sign up on the page", "sign_up", names)
    cup.do("open a hat", "POST ./hat")
    for pair in cup.pair_ids:
        cup.do("draw a ball", f"POST ./hat/{pair}")
    desk = Phone(cup, cup.token).open(f"/t/{cup.id}/desk/hat")
    desk.submit("confirm a hand draw at the desk", "confirm_draw").undo_and_confirm("undo a draw")
    assert cup.read()["status"] == "open"


def _stones(stones):
    return {"type": "stones", "side": 0, "stones": stones}
