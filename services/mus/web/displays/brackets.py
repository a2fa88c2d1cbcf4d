"""Cut a bracket into windows that can be read across a room: three rounds wide, four tall."""

from math import ceil

from msgspec import Struct

from mus.tournament.views.bracket import BracketStage
from mus.web.common.tournament_page import TournamentPage
from mus.web.common.trees import TreeColumn, trees_of

WIDE = 3
TALL = 4

_TO_COME = ("scheduled", "playing", "undecided")


class BracketWindow(Struct, frozen=True):
    columns: list[TreeColumn]
    third_place: TreeColumn | None
    """Shown under the final."""


def bracket_windows(page: TournamentPage, stage: BracketStage) -> list[BracketWindow]:
    trees = trees_of(page, stage, shows=lambda slot: slot.match is not None)
    key = page.format(stage.stage).third_place_slot
    third_place = next((t.columns[0] for t in trees if t.columns[0].slots[0].slot == key), None)
    return [
        BracketWindow(columns, third_place if columns[-1].is_final else None)
        for tree in trees
        if tree.columns[0] is not third_place
        for columns in _windows(tree.columns)
    ]


def _windows(columns: list[TreeColumn]) -> list[list[TreeColumn]]:
    """Cut a tree from top to bottom, starting at the earliest round with something to play."""
    unplayed = (n for n, column in enumerate(columns) if _has_more_to_play(column))
    first = max(0, min(next(unplayed, len(columns)), len(columns) - WIDE))
    shown = columns[first : first + WIDE]
    parts = len(shown[0].slots) / TALL
    windows = ([column.share(part, parts) for column in shown] for part in range(ceil(parts)))
    return [window for window in windows if _has_anyone(window)]


def _has_more_to_play(column: TreeColumn) -> bool:
    return any(slot.status in _TO_COME for slot in column.slots)


def _has_anyone(columns: list[TreeColumn]) -> bool:
    return any(side.pair for column in columns for slot in column.slots for side in slot.sides)
