"""Cut brackets and cross tables into pieces that fit an A4 page on its side.

A browser would cut them anywhere. The measures are in millimetres, and follow print.css.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.slices import sliced
from mus.web.common.lettering import count_lines
from mus.web.common.tournament_page import TournamentPage
from mus.web.common.trees import Tree, TreeColumn
from mus.web.public.drawing import CrossTable, StageDrawing

_PAGE_WIDTH = 273
_TREE_HEIGHT = 162
_EM = 2.83
_LINE = 3.2
_BESIDE_NAME = 13
"""A column's lines, and a slot's padding and score."""

_BESIDE_LINES = 6.5
"""A slot's code, borders and padding."""

_VACA_EMS = 6
_SHAPES = tuple(product((8, 4, 2, 1), (6, 5, 4, 3)))
"""How many slots tall and how many columns wide a piece may be, best first."""

_OPPONENTS = 24
"""The columns of a cross table, if every score is as short as 2–1. Otherwise half as many."""


class TreePiece(Struct, frozen=True):
    tree: Tree
    part: int
    of: int
    onward: dict[str, str]
    """By slot: where its winner plays next, if that is in another piece."""


def tree_pieces(page: TournamentPage, drawn: StageDrawing) -> Iterator[TreePiece]:
    slots = [slot for each in drawn.stage.rounds for slot in each.slots]
    names = {pair.name for group in drawn.stage.groups for pair in group.pairs}
    feeds = ((side.source, slot.slot) for slot in slots for side in slot.sides if side.source)
    onward = {feed.slot: to for feed, to in feeds if feed.take == "winner"}
    playing = (match.id for match in page.state.playing if match.stage == drawn.stage.stage)
    in_vaca = any(m.in_vaca for m in page.cards(playing))
    heights = {wide: _slot_height(names, wide, in_vaca) for _, wide in _SHAPES}
    for tree in drawn.trees:
        pieces = list(_cut(tree.columns, heights))
        for part, columns in enumerate(pieces, 1):
            edge = () if columns[-1].is_final else (slot.slot for slot in columns[-1].slots)
            leaving = {key: onward[key] for key in edge if key in onward}
            yield TreePiece(replace(tree, columns=columns), part, len(pieces), leaving)


def _slot_height(names: set[str], columns: int, in_vaca: bool) -> float:
    """The most that a slot can take. Each side has two lines at least, to write a name in."""
    ems = (_PAGE_WIDTH / columns - _BESIDE_NAME) / _EM - _VACA_EMS * in_vaca
    return _BESIDE_LINES + 2 * _LINE * max([2, *(count_lines(name, ems) for name in names)])


def _cut(columns: list[TreeColumn], heights: dict[int, float]) -> Iterator[list[TreeColumn]]:
    """Cut a tree into whole branches, so that no line leaves its page."""
    while columns:
        count = len(columns[0].slots)
        fitting = ((t, w) for t, w in _SHAPES if min(t, count) * heights[w] <= _TREE_HEIGHT)
        tall, wide = next(fitting, _SHAPES[-1])
        parts = count / tall
        taken = [column for column in columns[:wide] if len(column.slots) >= parts]
        columns = columns[len(taken) :]
        taken[-1] = replace(taken[-1], lines="last")
        for part in range(ceil(parts)):
            branch = [column.share(part, parts) for column in taken]
            if any(slot.status != "empty" for column in branch for slot in column.slots):
                yield branch


def table_pieces(page: TournamentPage, table: CrossTable) -> list[CrossTable]:
    """Share a group's opponents evenly among tables. Their rows run on from page to page."""
    rows = (table.meetings(page, row.pair) for _, row in sliced(table.rows))
    matches = (match for cells in rows for cell in cells.values() for match, _ in cell)
    long_scores = any(match.in_vaca or max(match.score) > 9 for match in matches)
    count = len(table.opponents)
    parts = max(1, -(-count // (_OPPONENTS // 2 if long_scores else _OPPONENTS)))
    ends = [part * count // parts for part in range(parts + 1)]
    return [replace(table, opponents=table.opponents[a:b]) for a, b in pairwise(ends)]
