"""The part of a draw from a hat that fits on the hall screen."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.tournament.views.hat import Ball, HatRow, HatView

LINES = 7
SMALL_GROUP = 4


class HatWindow(Struct, frozen=True):
    hat: HatView
    latest: Ball | None
    rows: Sequence[HatRow]


def hat_window(hat: HatView) -> HatWindow:
    """The screenful that holds the latest ball: seven pairings, four small groups or two large."""
    latest = hat.out[-1] if hat.out else None
    at = next((at for at, row in enumerate(hat.rows) if latest and latest in row.places), 0)
    small = all(len(row.places) <= SMALL_GROUP for row in hat.rows)
    size = LINES if hat.shape == "pairings" else 4 if small else 2
    return HatWindow(
        hat, latest, [_latest_places(row) for row in hat.rows[at - at % size :][:size]]
    )


def _latest_places(row: HatRow) -> HatRow:
    """A long group, less the first places once it has filled the screen."""
    filled = sum(place is not None for place in row.places)
    return replace(row, places=row.places[max(0, filled - LINES) :][:LINES])
