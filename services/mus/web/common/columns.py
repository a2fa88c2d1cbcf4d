"""The figures that a stage's table shows because the stage ranks by them."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from mus.tournament.state import Tournament
from mus.tournament.views.standings import StandingsRow
from mus.web.common.reasons import rule_name

ColumnKind = Literal["own", "games", "stones"]

_COLUMNS: dict[str, ColumnKind] = {
    "points": "own",
    "games_in_defeats": "own",
    "stones_in_defeats": "own",
    "games_won": "games",
    "game_difference": "games",
    "stones_won": "stones",
    "stone_difference": "stones",
}
"""The column that shows each measure."""


class OwnColumn(Struct, frozen=True):
    title: str
    figure: Callable[[StandingsRow], int | None]


class TableColumns(Struct, frozen=True):
    """What a table shows besides matches won and lost."""

    own: list[OwnColumn]
    lead: ColumnKind
    """The one column that a phone has room for. The others' figures are in the reasons."""

    with_scores: bool
    """Whether games and stones are shown as well. They give way to two figures of its own."""


def columns_of(state: Tournament, number: int) -> TableColumns:
    stage = state.stages[number - 1]
    names = dict.fromkeys((*(stage.rank_by or ()), *(["points"] if stage.points else ())))
    kinds = [_COLUMNS[name] for name in names if name in _COLUMNS]
    own = [OwnColumn(rule_name(n), attrgetter(n)) for n in names if _COLUMNS.get(n) == "own"]
    with_scores = len(own) < 2 or len(kinds) > len(own)
    return TableColumns(own, kinds[0] if kinds else "games", with_scores)
