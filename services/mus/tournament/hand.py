"""A draw that is made by hand, and the hat that it comes out of ball by ball."""

from typing import Literal

from msgspec import Struct

from mus.tournament.draw import Occupant

Places = tuple[tuple[Occupant, ...], ...]
"""A row for each pairing or group. None is a bye, and a vacancy is still to be drawn."""

DrawShape = Literal["pairings", "groups"]
ByeRule = Literal["first", "last"]
"""Whether the byes go to the first balls out, or to the last."""


class HandDraw(Struct, frozen=True, omit_defaults=True):
    """Either pairings, in which None is a bye, or groups."""

    pairings: tuple[tuple[Occupant, Occupant], ...] | None = None
    groups: tuple[tuple[str, ...], ...] | None = None

    @property
    def places(self) -> Places:
        return self.pairings or self.groups or ()

    @property
    def pairs(self) -> list[str]:
        return [pair for row in self.places for pair in row if pair is not None]


class Hat(Struct, frozen=True):
    """A hand draw under way. It decides nothing until it is confirmed as a `HandDraw`."""

    stage: int
    round: int | None
    bye: ByeRule
    balls: tuple[str, ...] = ()
    """The pairs that have come out, in order."""
