"""The figures that a stage's table shows because the stage ranks by them."""

from collections.abc import Callable
from operator import attrgetter

from msgspec import Struct

from mus.tournament.state import Tournament
from mus.tournament.views.standings import StandingsRow
from mus.web.common.reasons import rule_name


class OwnColumn(Struct, frozen=True):
    title: str
    figure: Callable[[StandingsRow], int | None]


class TableColumns(Struct, frozen=True):
    """What a table shows besides matches won and lost."""

    own: list[OwnColumn]
    needs_games: bool
    needs_stones: bool
    """Whether the narrowest table must keep this column, and likewise for games."""


def columns_of(state: Tournament, number: int) -> TableColumns:
    stage = state.stages[number - 1]
    names = (*(stage.rank_by or ()), *(["points"] if stage.points else ()))
    own = [
        OwnColumn(rule_name(name), attrgetter(name))
        for name in ("points", "games_in_defeats", "stones_in_defeats")
        if name in names
    ]
    stones = not {"stones_won", "stone_difference"}.isdisjoint(names[:2])
    games = not {"games_won", "game_difference"}.isdisjoint(names) or len(own) + stones < 2
    return TableColumns(own, needs_games=games, needs_stones=stones)
