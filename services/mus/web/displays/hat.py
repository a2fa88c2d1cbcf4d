"""The part of a draw from a hat that fits on the hall screen."""

from msgspec import Struct

from mus.tournament.views.hat import Ball, HatRow, HatView

PAIRINGS = 7
GROUPS = 4


class HatWindow(Struct, frozen=True):
    hat: HatView
    latest: Ball | None
    rows: list[tuple[int, HatRow]]
    """Each with its number."""


def hat_window(hat: HatView) -> HatWindow:
    """The screenful that holds the latest ball."""
    latest = hat.out[-1] if hat.out else None
    rows = list(enumerate(hat.rows, 1))
    at = next((number - 1 for number, row in rows if latest and latest in row.places), 0)
    if hat.shape == "pairings":
        return HatWindow(hat, latest, _screenful(rows, at, PAIRINGS))
    small = max(len(row.places) for row in hat.rows) <= PAIRINGS // 2 + 1
    shown = _screenful(rows, at, GROUPS if small else GROUPS // 2)
    return HatWindow(hat, latest, [(number, _latest_places(row)) for number, row in shown])


def _screenful(rows: list[tuple[int, HatRow]], at: int, size: int) -> list[tuple[int, HatRow]]:
    return rows[at - at % size :][:size]


def _latest_places(row: HatRow) -> HatRow:
    """A long group, less the first places once it has filled the screen."""
    filled = sum(place is not None for place in row.places)
    return HatRow(row.places[max(0, filled - PAIRINGS) :][:PAIRINGS], row.bye)
