"""Single games between the bots of `mus simulate`, as the scores that they passed through.

The bots decide every call, but the referee here is a light one: the rules engine would need an
hour for the study's games. test_games.py has the engine replay such games, to the same scores.
"""

from functools import cache
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from mus.cli import bots
from mus.rules import hands
from mus.rules.cards import DECK
from mus.rules.ruleset import PRESETS
from mus.rules.terms import MAX_STONES, speaking_order
from mus.rules.views.legal import LegalMove

ASKED = (LegalMove("mus"),)
DISCARDING = (LegalMove("discard"),)
OPENING = (LegalMove("pass"), LegalMove("bet", 2, MAX_STONES))
ANSWERING = (LegalMove("accept"), LegalMove("raise", 2, MAX_STONES))
BONUSES = {"par": 1, "medias": 2, "duples": 3}


class GameOver(Exception):
    pass


class Game:
    def __init__(self, rules, rng):
        self.rules, self._rng, self.stones = rules, rng, [0, 0]
        self.scores = []
        """Side 0's stones, side 1's and mano's side, as each deal began."""
        self.commands = []
        """What a scribe would enter who gave each deal's hands as they were after the mus."""
        try:
            while True:
                self._deal(len(self.scores) % 4)
        except GameOver:
            self.winner = int(self.stones[1] >= rules.target)

    def _deal(self, mano):
        self.scores.append((*self.stones, mano % 2))
        self._order = speaking_order(mano)
        self._exchange()
        self.commands += [{"type": "deal", "hands": self._hands}, {"type": "cut", "seat": mano}]
        due = [self._round("grande", self._order), self._round("chica", self._order)]
        if holders := self._holders("pares"):
            due.append(self._round("pares", holders))
        holders = self._holders("juego")
        due.append(self._round("juego", holders) if holders else self._round("punto", self._order))
        for side, stones in due:
            self._pay(side, stones)

    def _exchange(self):
        stock, pile = self._rng.sample(DECK, len(DECK)), []
        self._hands = [tuple(sorted(stock.pop() for _ in range(4))) for _ in range(4)]
        while all(self._ask(seat, ASKED, "mus")["type"] == "mus" for seat in self._order):
            thrown = [self._ask(seat, DISCARDING, "discard")["cards"] for seat in self._order]
            pile += (card for cards in thrown for card in cards)
            if sum(map(len, thrown)) > len(stock):
                stock, pile = self._rng.sample(pile, len(pile)) + stock, []
            for seat, cards in zip(self._order, thrown, strict=True):
                kept = [card for card in self._hands[seat] if card not in cards]
                self._hands[seat] = tuple(sorted(kept + [stock.pop() for _ in cards]))

    def _holders(self, round):
        return [s for s in self._order if bots.hands.holds(round, self._hands[s], self.rules)]

    def _round(self, round, seats):
        """Play a round, and give the side and the stones that it is due at the count."""
        sides = {seat % 2 for seat in seats}
        side, stake = (sides.pop(), None) if len(sides) == 1 else self._betting(round, seats)
        side = self._best(round, seats) if side is None else side
        bonus = self._bonus(round, [seat for seat in seats if seat % 2 == side])
        return side, (bonus or 1) if stake is None else stake + bonus

    def _betting(self, round, seats):
        """The side that took the round by a decline, if any, and the stake: None if all passed."""
        for seat in seats:
            if (call := self._call(seat, OPENING, round))["type"] != "pass":
                return self._answers(round, seats, seat % 2, call)
        return None, None

    def _answers(self, round, seats, side, call):
        speakers, forfeit, stake = list(seats), 1, call.get("stones")
        while waiting := [seat for seat in speakers if seat % 2 != side]:
            seat = self._rng.choice(waiting)
            answer = self._call(seat, ANSWERING, round, stake or 0, ordago=stake is None)
            if answer["type"] == "accept":
                if stake is None:
                    self._pay(self._best(round, seats), self.rules.target)
                return None, stake
            if answer["type"] != "decline":
                side, forfeit = seat % 2, stake
                stake = stake + answer["stones"] if answer["type"] == "raise" else None
            elif self.rules.decline_binds_side:
                break
            else:
                speakers.remove(seat)
        self._pay(side, forfeit)
        return side, 0

    def _best(self, round, seats):
        return max(seats, key=lambda s: bots.hands.strength(round, self._hands[s], self.rules)) % 2

    def _bonus(self, round, seats):
        held, rules = [self._hands[seat] for seat in seats], self.rules
        if not rules.bonuses or round in ("grande", "chica"):
            return 0
        if round == "pares":
            return sum(BONUSES[bots.hands.pares(hand, rules)] for hand in held)
        if round == "juego":
            return sum(2 + (bots.hands.points(hand, rules) == 31) for hand in held)
        return 1

    def _pay(self, side, stones):
        self.stones[side] += stones
        if self.stones[side] >= self.rules.target:
            raise GameOver

    def _call(self, seat, *asked, **more):
        self.commands.append(call := self._ask(seat, *asked, **more) | {"seat": seat})
        return call

    def _ask(self, seat, legal, phase, stake=0, ordago=False):
        deal = bots._Stake(phase, stake, ordago)
        view = bots._SeatView(self.rules, {}, deal, seat, self._hands[seat], legal=legal)
        return bots._move(view, self._rng)


def games(preset, purpose, count):
    """Each purpose has its own seeds. What a hand is worth is worked out only once."""
    names = ("holds", "pares", "points", "ranks", "strength")
    worth = SimpleNamespace(**{name: cache(getattr(hands, name)) for name in names})
    with patch.multiple(bots, hands=worth, _odds=cache(bots._odds)):
        for number in range(count):
            yield Game(PRESETS[preset], Random(f"{purpose} {preset} {number}"))
