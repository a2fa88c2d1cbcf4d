"""Lay a stage out for a page as its format asks: as trees, as cross tables, or by rounds."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.slices import sliced
from mus.tournament.draw import is_pair
from mus.tournament.views.bracket import BracketStage, NamedPair, SlotView
from mus.tournament.views.standings import StandingsRow
from mus.web.common.match_cards import MatchCard
from mus.web.common.paging import ListPage, paged
from mus.web.common.tournament_page import TournamentPage
from mus.web.common.trees import Tree, trees_of

PAIRS_A_SIDE = 24
"""A large group's table is shown in squares of this many rows and columns."""

CELLS_A_PAGE = 1536

NumberedPair = tuple[int, NamedPair]


class CrossTable(Struct, frozen=True):
    """A group's table, or a part of it."""

    stage: int
    group: int
    size: int
    rows: list[NumberedPair]
    opponents: list[NumberedPair]
    """The pairs that have a column, each with the number of its row."""

    places: dict[str, StandingsRow]

    def meetings(self, page: TournamentPage, pair: str) -> dict[str, list[tuple[MatchCard, int]]]:
        """A row's cells, by opponent: the matches begun, each with the side that the pair had."""
        columns, cells = {other.pair for _, other in self.opponents}, defaultdict(list)
        for match in sliced(sorted(page.state.path(pair), key=lambda match: match.round)):
            if match.stage == self.stage and match.status != "scheduled":
                side = match.pairs.index(pair)
                if (other := match.pairs[1 - side]) in columns:
                    cells[other].append((page.matches[match.id], side))
        return cells

    def on_screen(self) -> tuple["CrossTable", ListPage[NumberedPair], ListPage[NumberedPair]]:
        """The square that the address asks for, with the pages of its rows and of its columns."""
        rows = paged(self.rows, PAIRS_A_SIDE, f"rows{self.stage}")
        columns = paged(self.opponents, PAIRS_A_SIDE, f"columns{self.stage}")
        return replace(self, rows=list(rows.items), opponents=list(columns.items)), rows, columns


class StageDrawing(Struct, frozen=True):
    """A stage with neither trees nor tables is shown round by round."""

    stage: BracketStage
    trees: list[Tree] = []
    tables: list[CrossTable] = []
    rounds: list[tuple[int, int]] = []
    """Each as its stage and number."""

    byes: dict[int, list[str]] = {}
    """By round: the names of the pairs that have one."""

    rematches: dict[int, int] = {}

    def tables_on_screen(self) -> ListPage[CrossTable]:
        """The groups that the address asks for."""
        largest = max(table.size for table in self.tables)
        return paged(self.tables, max(1, CELLS_A_PAGE // max(largest, 4) ** 2), self.parameter)

    @property
    def parameter(self) -> str:
        return f"stage{self.stage.stage}"


def stage_drawings(page: TournamentPage) -> list[StageDrawing]:
    return [_drawing(page, page.stage(n)) for n in range(1, len(page.state.stages) + 1)]


def _drawing(page: TournamentPage, stage: BracketStage) -> StageDrawing:
    layout = page.format(stage.stage).layout
    if layout == "cross_tables":
        return StageDrawing(stage, tables=_cross_tables(page, stage))
    if layout == "trees":
        return StageDrawing(stage, trees=trees_of(page, stage, _may_be_played))
    return StageDrawing(stage) if stage.status == "waiting" else _by_rounds(page, stage)


def _may_be_played(slot: SlotView) -> bool:
    return slot.status not in ("empty", "bye")


def _cross_tables(page: TournamentPage, stage: BracketStage) -> list[CrossTable]:
    tables = (g for each in page.standings.stages if each.stage == stage.stage for g in each.groups)
    places = {row.pair: row for table in tables for row in table.rows}
    numbered = {group.group: list(enumerate(group.pairs, 1)) for group in stage.groups}
    return [CrossTable(stage.stage, n, len(own), own, own, places) for n, own in numbered.items()]


def _by_rounds(page: TournamentPage, stage: BracketStage) -> StageDrawing:
    number = stage.stage
    byes: dict[int, list[str]] = defaultdict(list)
    slots = page.slots_without_match(number)
    for slot in (slot for slot in slots if None in slot.sides):
        byes[slot.round] += (page.pair(pair).name for pair in filter(is_pair, slot.sides))
    rounds = {key for key in page.rounds if key[0] == number} | {(number, s.round) for s in slots}
    drawn = enumerate(page.state.drawn[number].draw.rounds, 1)
    rematches = {round_: each.rematches for round_, each in drawn}
    return StageDrawing(stage, rounds=sorted(rounds), byes=dict(byes), rematches=rematches)
