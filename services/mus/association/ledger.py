"""An association's results and places by person: what ratings and rankings are computed from."""

from datetime import date
from typing import Literal

from msgspec import Struct

Side = tuple[str | None, ...]
"""The two who began, then any who came in. None for a player who is linked to nobody."""

Forfeit = Literal["disqualified", "annulled", "absent"]
"""Why a place earns nothing. `absent`: the pair played no match, and won none by walkover."""


class LedgerResult(Struct, frozen=True, gc=False):
    id: str
    tournament: str
    day: date
    people: tuple[Side, Side]
    games: tuple[int, int]
    winner: int | None
    walkover: bool
    private: bool
    verified: bool


class LedgerPlace(Struct, frozen=True, gc=False):
    """A pair's final rank in a finished tournament."""

    tournament: str
    day: date
    pair: str
    place: int
    people: Side
    """Its two players at the end, then any who were replaced after playing."""

    private: bool
    verified: bool
    forfeit: Forfeit | None = None
