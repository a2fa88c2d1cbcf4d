"""Lay a stage out for a page as its format asks: as trees, as cross tables, or by rounds."""

from collections import defaultdict

from msgspec import Struct

from mus.tournament.views.bracket import BracketGroup, BracketStage, NamedPair, SlotView
from mus.tournament.views.standings import StandingsRow
from mus.web.common.match_cards import MatchCard
from mus.web.common.tournament_page import TournamentPage
from mus.web.common.trees import Tree, trees_of


class CrossTable(Struct, frozen=True):
    group: int
    pairs: list[NamedPair]
    opponents: list[tuple[int, NamedPair]]
    """The pairs that have a column, each with the number of its row."""

    meetings: dict[tuple[str, str], list[tuple[MatchCard, int]]]
    """By pair and opponent: their matches, each with the side that the pair had."""

    places: dict[str, StandingsRow]


class StageDrawing(Struct, frozen=True):
    """A stage with neither trees nor tables is shown round by round."""

    stage: BracketStage
    trees: list[Tree] = []
    tables: list[CrossTable] = []


def stage_drawings(page: TournamentPage) -> list[StageDrawing]:
    return [_drawing(page, stage) for stage in page.bracket.stages]


def _drawing(page: TournamentPage, stage: BracketStage) -> StageDrawing:
    layout = page.format(stage.stage).layout
    if layout == "cross_tables":
        return StageDrawing(stage, tables=_cross_tables(page, stage))
    if layout == "trees":
        return StageDrawing(stage, trees=trees_of(page, stage, _may_be_played))
    return StageDrawing(stage)


def _may_be_played(slot: SlotView) -> bool:
    return slot.status not in ("empty", "bye")


def _cross_tables(page: TournamentPage, stage: BracketStage) -> list[CrossTable]:
    tables = (g for each in page.standings.stages if each.stage == stage.stage for g in each.groups)
    places = {row.pair: row for table in tables for row in table.rows}
    return [
        CrossTable(
            group.group,
            group.pairs,
            list(enumerate(group.pairs, 1)),
            _meetings(page, stage.stage, group),
            places,
        )
        for group in stage.groups
    ]


def _meetings(
    page: TournamentPage, stage: int, group: BracketGroup
) -> dict[tuple[str, str], list[tuple[MatchCard, int]]]:
    meetings = defaultdict(list)
    for member in group.pairs:
        for match in page.paths.get(member.pair, ()):
            if match.stage == stage:
                side = match.pairs.index(member.pair)
                meetings[member.pair, match.pairs[1 - side]].append((match, side))
    return meetings
