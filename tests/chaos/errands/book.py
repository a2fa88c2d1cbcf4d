"""Sign-ups and the entry book."""

from tests.chaos.clerk import BEFORE_THE_NEXT
from tests.chaos.desks import NAMES, tournament

_PLACE = {"sign-up with a place": 1}


def keep_the_book(clerk):
    cup = tournament(clerk, 0, signup={"places": 1})
    first = _sign_up(cup, NAMES[0], besides=_PLACE)
    waiting, leaving = _sign_up(cup, NAMES[1]), _sign_up(cup, NAMES[2])
    alone, partner = (_sign_up(cup, [name]) for name in NAMES[3])
    rows = "\n".join(map(",".join, [("Player 1", "Player 2"), *NAMES[4:]])).encode()
    cup.do_loosely("import sign-ups", "POST ./signups/import", rows, times=2)
    _change(cup, "mend a sign-up", first, {"club": "Txoko"}, token=first["token"])
    _change(cup, "mark a sign-up paid and present", first, {"paid": True, "present": True})
    _change(cup, "pair two sign-ups", alone, {"partner": partner["id"]})
    _change(cup, "give a sign-up a place", waiting, {"status": "accepted"})
    cancelling = "cancel a sign-up", f"DELETE ./signups/{leaving['id']}"
    cup.do_loosely(*cancelling, token=leaving["token"])
    rubbish = {"ids": [cup.items("./signups")[-1]["id"]]}
    cup.do_loosely("clear sign-ups", "POST ./signups/clear", rubbish)
    entered = cup.do("enter sign-ups", "POST ./signups/enter", times=2)["items"]
    assert [pair["token"] for pair in entered] == [first["token"], waiting["token"]]


def _sign_up(cup, players, **options):
    """Its retry is known by the row that it made, so it must come before that is changed."""
    body = {"players": players, "contact": "555 0100"}
    return cup.do("sign up", "POST ./signups", body, token="", moments=BEFORE_THE_NEXT, **options)


def _change(cup, kind, signup, body, **options):
    cup.do_loosely(kind, f"PATCH ./signups/{signup['id']}", body, **options)
