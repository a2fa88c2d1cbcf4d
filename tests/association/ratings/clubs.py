"""Simulated clubs, whose people's true skills are known."""

from dataclasses import dataclass
from datetime import date
from math import exp, sqrt
from random import Random

from mus.association.ratings.skills import Win

FIRST_DAY = date(2020, 1, 1).toordinal()
ROUNDS = 4
LATER = 0.2
"""The share of the evenings that is kept back, to be forecast."""


@dataclass(frozen=True)
class Kind:
    """A sort of club. Skills are in log odds, and a side's strength is the sum of its two."""

    spread: float
    people: int = 40
    evenings: int = 30
    years: float = 2
    attendance: float = 0.6
    loyalty: float = 0.5
    """The chance that two regular partners come as a pair."""

    drift: float = 0
    """A year's change in a skill, as a share of the spread."""

    turnover: float = 0
    """The share of the people whom newcomers replace in a year."""

    swiss: bool = False
    """Whether pairs meet those with as many wins that evening."""

    skewed: bool = False
    """Whether a few are far better than the rest, where the model supposes a bell curve."""


class SimulatedClub:
    def __init__(self, kind, seed):
        self._kind, self._random, self._joined = kind, Random(seed), 0
        self.skills = {}
        self._members = [self._newcomer() for _ in range(kind.people)]
        known = round(kind.evenings * (1 - LATER))
        self.earlier = [win for evening in range(known) for win, _ in self._evening(evening)]
        self.skills_then = {person: self.skills[person] for person in self._members}
        self.later = [
            it for evening in range(known, kind.evenings) for it in self._evening(evening)
        ]
        """Each with the true chance that its winners had."""

    def _newcomer(self):
        self._joined += 1
        draw = self._random.expovariate(1) - 1 if self._kind.skewed else self._random.gauss(0, 1)
        self.skills[person := f"p{self._joined}"] = self._kind.spread * draw
        return person

    def _evening(self, number):
        kind = self._kind
        self._pass_time(kind.years / kind.evenings)
        day = FIRST_DAY + round(365 * kind.years * number / kind.evenings)
        wins = dict.fromkeys(self._pairs(), 0)
        for _ in range(ROUNDS):
            order = self._random.sample(list(wins), len(wins))
            if kind.swiss:
                order.sort(key=wins.get)
            for first, second in zip(order[0::2], order[1::2], strict=False):
                lead = sum(map(self.skills.get, first)) - sum(map(self.skills.get, second))
                chance = 1 / (1 + exp(-lead))
                if self._random.random() >= chance:
                    first, second, chance = second, first, 1 - chance
                wins[first] += 1
                yield Win(day, first, second), chance

    def _pass_time(self, years):
        kind = self._kind
        for place, person in enumerate(self._members):
            self.skills[person] += self._random.gauss(0, kind.spread * kind.drift * sqrt(years))
            if self._random.random() < kind.turnover * years:
                self._members[place] = self._newcomer()

    def _pairs(self):
        pairs, single = [], []
        for regulars in zip(self._members[0::2], self._members[1::2], strict=True):
            if self._random.random() < self._kind.loyalty:
                pairs += [regulars] * self._comes()
            else:
                single += [person for person in regulars if self._comes()]
        self._random.shuffle(single)
        return pairs + list(zip(single[0::2], single[1::2], strict=False))

    def _comes(self):
        return self._random.random() < self._kind.attendance
