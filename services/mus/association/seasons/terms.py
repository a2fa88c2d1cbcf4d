"""What a season pays, and how much each of its tournaments weighs."""

from msgspec import Struct

from mus.rules.text import TextRef

ONE = 100
"""Weights and points are counted in hundredths, so that equal sums are exactly equal."""


class Season(Struct, frozen=True):
    id: str
    name: TextRef
    points: tuple[int, ...]
    """By final rank, in whole points. A rank beyond them gets none."""

    best: int | None = None
    """How many tournaments count for each person or pair. None for all."""

    def points_for(self, place: int) -> int:
        return self.points[place - 1] if place <= len(self.points) else 0


class Counting(Struct, frozen=True):
    """The season that a tournament counts towards."""

    season: str
    weight: int = ONE


def in_hundredths(number: float) -> int:
    return round(number * ONE)


def as_number(hundredths: int) -> float:
    """A whole number stays one, so that no page or sheet shows 10.0."""
    return hundredths / ONE if hundredths % ONE else hundredths // ONE
