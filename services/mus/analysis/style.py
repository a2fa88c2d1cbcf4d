"""How a player plays: in how many deals they did each thing, out of those in which they could."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from mus.rules.terms import SEATS

Habit = Literal["cut", "bet", "bluff", "accept", "ordago", "ordago_won", "signal_caught"]

HABITS: tuple[Habit, ...] = get_args(Habit)
"""Counts are stored in this order."""

FEWEST_DEALS = 20
FEWEST_ORDAGOS = 10
"""Lower, since a match has at most one for each game."""


class StyleCounts(Struct, frozen=True):
    """Of one player in one match, or the sum of many such."""

    deals: int = 0
    times: tuple[int, ...] = (0,) * len(HABITS)
    occasions: tuple[int, ...] = (0,) * len(HABITS)
    luck: float = 0.0
    judged: int = 0
    """The deals whose luck is known."""

    def __add__(self, other: "StyleCounts") -> "StyleCounts":
        return StyleCounts(
            self.deals + other.deals,
            tuple(map(sum, zip(self.times, other.times, strict=True))),
            tuple(map(sum, zip(self.occasions, other.occasions, strict=True))),
            self.luck + other.luck,
            self.judged + other.judged,
        )


class Frequency(Struct, frozen=True):
    share: float
    times: int
    deals: int


class LuckTotal(Struct, frozen=True):
    matches: float
    """The wins that the cards gave, beyond average cards."""

    deals: int


class Habits(Struct, frozen=True):
    """A figure that rests on too few deals is None."""

    deals: int
    cut: Frequency | None
    bet: Frequency | None
    bluff: Frequency | None
    accept: Frequency | None
    ordago: Frequency | None
    ordago_won: Frequency | None
    signal_caught: Frequency | None

    def known(self) -> dict[Habit, Frequency]:
        return {habit: it for habit in HABITS if (it := getattr(self, habit))}


def habits_of(counts: StyleCounts) -> Habits:
    return _habits(counts, 1)


def habits_of_all(counts: StyleCounts) -> Habits:
    """Of all four seats of each deal, who between them always win half of the órdagos."""
    return replace(_habits(counts, len(SEATS)), ordago_won=None)


def _habits(counts: StyleCounts, seats: int) -> Habits:
    def frequency(habit: Habit, times: int, deals: int) -> Frequency | None:
        fewest = FEWEST_ORDAGOS if habit == "ordago_won" else FEWEST_DEALS
        return Frequency(round(times / deals, 4), times, deals) if deals >= fewest * seats else None

    return Habits(counts.deals, *map(frequency, HABITS, counts.times, counts.occasions))


def luck_of(counts: StyleCounts) -> LuckTotal | None:
    if counts.judged < FEWEST_DEALS:
        return None
    return LuckTotal(round(counts.luck, 2) + 0.0, counts.judged)
