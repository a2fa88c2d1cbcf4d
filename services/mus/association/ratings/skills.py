"""What is believed of each person's skill, and how one result changes it.

A side's strength is the sum of its two skills, and the difference between the sides is the log of
the odds. A belief is a normal distribution, updated by assumed-density filtering.
"""

from collections.abc import Sequence
from math import exp, pi, sqrt

from msgspec import Struct

from mus.association.ledger import Side

DAYS_A_YEAR = 365.25


class Win(Struct, frozen=True, gc=False):
    """A match that was played."""

    day: int
    """As an ordinal."""

    winners: Side
    losers: Side


class Population(Struct, frozen=True):
    """What is supposed of an association's people before any of them has played."""

    spread: float
    """The standard deviation of their skills."""

    drift: float
    """That of a year's change in one person's skill, as a share of the spread."""


class Skill(Struct, gc=False):
    """The belief about one person."""

    person: str | None
    mean: float
    variance: float
    partner: str | None = None
    covariance: float = 0.0
    """With the latest partner. Two who always play together show only the sum of their skills."""

    day: int = 0
    matches: int = 0


def newcomer(person: str | None, spread: float) -> Skill:
    return Skill(person, 0.0, spread * spread)


class Lineup:
    """The people of one side. If a substitute came in, all count for an equal part of it."""

    __slots__ = ("covariance", "mean", "share", "skills", "variance")

    def __init__(self, skills: Sequence[Skill]) -> None:
        first, second = skills[0], skills[1]
        together = first.partner == second.person and second.partner == first.person
        self.skills = skills
        self.share = share = 2 / len(skills)
        self.covariance = first.covariance if together and first.partner else 0.0
        mean, variance = 0.0, 2 * self.covariance
        for skill in skills:
            mean += skill.mean
            variance += skill.variance
        self.mean, self.variance = share * mean, share * share * variance

    def learn(self, surprise: float, information: float) -> None:
        """Move each skill by its covariance with the side's strength, and narrow it."""
        gains = []
        for place, skill in enumerate(self.skills):
            gain = self.share * (skill.variance + (self.covariance if place < 2 else 0.0))
            skill.mean += gain * surprise
            skill.variance -= gain * gain * information
            skill.matches += 1
            skill.partner = None
            gains.append(gain)
        first, second = self.skills[0], self.skills[1]
        first.partner, second.partner = second.person, first.person
        first.covariance = second.covariance = self.covariance - gains[0] * gains[1] * information


def forecast(first: Lineup, second: Lineup) -> tuple[float, float]:
    """The chance that the first side wins, and the factor by which doubt has shrunk its lead."""
    damping = 1 / sqrt(1 + pi * (first.variance + second.variance) / 8)
    return 1 / (1 + exp(damping * (second.mean - first.mean))), damping


def chance_of(four: Sequence[Skill]) -> float:
    """The chance that the first two beat the last two."""
    return forecast(Lineup(four[:2]), Lineup(four[2:]))[0]


class Skills:
    """The beliefs about everyone, as results are fed to it in order of play."""

    def __init__(self, population: Population) -> None:
        self.people: dict[str, Skill] = {}
        self._spread = population.spread
        self._widest = population.spread**2
        self._daily = self._widest * population.drift**2 / DAYS_A_YEAR

    def learn(self, win: Win) -> float:
        """Take in a result, and give the chance that its winners had before it."""
        winners = Lineup([self.on(win.day, person) for person in win.winners])
        losers = Lineup([self.on(win.day, person) for person in win.losers])
        chance, damping = forecast(winners, losers)
        surprise = damping * (1 - chance)
        information = damping * chance * surprise
        winners.learn(surprise, information)
        losers.learn(-surprise, information)
        return chance

    def on(self, day: int, person: str | None) -> Skill:
        """A person's skill, made less sure by the time since it was last seen.

        A player who is linked to nobody is a newcomer each time.
        """
        if person is None:
            return newcomer(None, self._spread)
        skill = self.people.get(person)
        if skill is None:
            skill = self.people[person] = newcomer(person, self._spread)
        if day > skill.day:
            skill.variance = min(self._widest, skill.variance + self._daily * (day - skill.day))
            skill.day = day
        return skill
