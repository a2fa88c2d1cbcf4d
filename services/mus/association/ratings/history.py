"""A person's rating day by day. It is packed, as a federation has half a million such days."""

from datetime import date
from struct import Struct as Layout

from msgspec import Struct

from mus.association.ratings.scale import rating_of, uncertainty_of
from mus.association.ratings.skills import Skill

_DAY = Layout("<idd")


class RatingPoint(Struct, frozen=True):
    """A rating at the end of a day's play."""

    day: date
    rating: float
    uncertainty: float


def note_day(history: bytearray, skill: Skill) -> None:
    """Add the skill as it stands. A day is noted twice if time zones interleave it with another."""
    if history and _DAY.unpack_from(history, -_DAY.size)[0] == skill.day:
        del history[-_DAY.size :]
    history += _DAY.pack(skill.day, skill.mean, skill.variance)


def points_in(history: bytes | bytearray) -> list[RatingPoint]:
    return [
        RatingPoint(date.fromordinal(day), rating_of(mean), uncertainty_of(variance))
        for day, mean, variance in _DAY.iter_unpack(history)
    ]
