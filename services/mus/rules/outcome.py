"""How a match ended: all that a tournament needs to know of it, at any depth of record."""

from msgspec import Struct
from msgspec.structs import replace

Score = tuple[int, int]
"""One number for each side."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    winner: int | None
    """The winning side; None only when both were absent."""

    games: Score
    """Games won over the whole match, awarded ones included."""

    stones: tuple[Score, ...] | None = None
    """The final stones of each game played; None if unknown. An awarded game has no entry."""

    vacas: tuple[Score, ...] = ()
    """The games of each vaca, if the match had vacas."""

    absent: tuple[int, ...] = ()
    """The sides that gave a walkover."""

    unfinished: Score | None = None
    """The stones of a last game that was cut short. It is in neither `games` nor `stones`."""

    @property
    def all_stones(self) -> tuple[Score, ...]:
        """The stones of each game, an unfinished one included."""
        return (*(self.stones or ()), *([self.unfinished] if self.unfinished else ()))

    def bears_out(self, told: "Outcome") -> bool:
        """Whether `told` is this result, with or without its stones."""
        return told in (self, replace(self, stones=None, unfinished=None))

    def agrees_with(self, other: "Outcome") -> bool:
        """Whether the two are the same result, though one may lack the stones."""
        return self.bears_out(other) or other.bears_out(self)
