"""A finished stage's table and a finished tournament's ranking, as events store them."""

from msgspec import Struct


class FinalRow(Struct, frozen=True, omit_defaults=True):
    """A pair's line in a finished stage's table. The fields are those of `standings.rows.Row`."""

    pair: str
    rank: int
    decided_by: str
    measure: int | None = None
    among: int = 1
    won: int = 0
    lost: int = 0
    byes: int = 0
    games_won: int = 0
    games_lost: int = 0
    stones_won: int = 0
    stones_lost: int = 0
    stones_known: bool = True
    absences: int = 0
    games_in_defeats: int = 0
    stones_in_defeats: int = 0
    defeats_known: bool = True


FinalTable = tuple[tuple[FinalRow, ...], ...]
"""The rows of each group, best first."""


class FinalPlace(Struct, frozen=True):
    rank: int
    pair: str
    stage: int
    """The stage that gave the pair this rank."""
