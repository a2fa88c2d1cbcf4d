"""A table to play at in tests: given a match, when these commands come, then look."""

import msgspec
import pytest

from mus.rules.commands import Command
from mus.rules.events import MatchOpened, Player
from mus.rules.match import decide, evolve, fold
from mus.rules.refusal import Refusal
from mus.rules.ruleset import resolve
from mus.rules.views.events import history_view, plain
from mus.rules.views.match import match_view
from mus.rules.views.viewer import Viewer

NAMES = ("Ane", "Ada", "Bo", "Cleo")
SECRET = bytes(range(32)).hex()
BYSTANDER, SCRIBE, REFEREE = Viewer(), Viewer(acts=True), Viewer(acts=True, referee=True)
WORKED_HANDS = ("K♠ 3♥ E♦ 5♣", "K♥ D♦ Kn♣ 4♠", "K♣ Kn♥ D♠ E♥", "7♣ 7♦ 7♥ 6♠")
ALL_PASS = "0 pass, 1 pass, 2 pass, 3 pass"


def read(ref):
    return ref.removeprefix("text:")


def keep(text):
    return f"text:{text}"


def cards(*hands):
    return [hand and hand.split() for hand in hands]


class Table:
    def __init__(self, names=NAMES, **rules):
        players = tuple(Player(f"j{seat}", keep(name)) for seat, name in enumerate(names))
        self.events = [MatchOpened(resolve(rules), players)]
        self.state = evolve(None, self.events[0])

    def send(self, command):
        if isinstance(command, dict):
            command = msgspec.convert(command, Command)
        events = decide(self.state, command)
        self.events += events
        self.state = fold(events, self.state)
        return events

    def do(self, type, **fields):
        self.send({"type": type, **fields})
        return self

    def say(self, calls):
        """Calls such as "0 bet 2, 1 decline"."""
        for call in calls.split(","):
            seat, type, *more = call.split()
            if type in ("yes", "no"):
                type, fields = "declare", {"has": type == "yes"}
            elif more == ["both"]:
                fields = {"for_both": True}
            else:
                fields = {"stones": int(more[0])} if more else {}
            self.do(type, seat=int(seat), **fields)
        return self

    def deal(self, *hands):
        return self.do("deal", hands=cards(*hands) or None)

    def award(self, award, **fields):
        return self.do("rule", award=award, reason=keep("because"), **fields)

    def refusal(self, type=None, *, say=None, **fields):
        with pytest.raises(Refusal) as caught:
            self.say(say) if say else self.do(type, **fields)
        return caught.value

    def view(self, viewer=SCRIBE):
        return plain(match_view(self.state, viewer, read))

    def history(self, viewer=BYSTANDER, opened=False):
        shown = history_view(self.events, viewer, read, opened=opened)
        return plain([{"seq": e.seq, "type": e.type, **e.fields} for _, e in shown])

    @property
    def stones(self):
        return self.view()["stones"]

    @property
    def turn(self):
        deal = self.view()["deal"]
        return deal["phase"], deal["to_act"]

    @property
    def paid(self):
        payments = self.view()["last_deal"]["payments"]
        return [(paid["round"], paid["side"], paid["stones"], paid["reason"]) for paid in payments]


def scribed(*hands, mano=0, **rules):
    return Table(**rules).do("start", mode="scribed", mano=mano).deal(*hands)


def tally(**rules):
    return Table(**rules).do("start", mode="tally")


def dealt(secret=SECRET, **rules):
    table = Table(**rules).do("start", mode="dealt", secret=secret)
    for seat in range(4):
        table.do("claim_seat", seat=seat, entropy=f"{seat:02x}")
    return table
