"""The measures that a table may be ranked by, and their versions."""

from collections.abc import Callable, Sequence

from mus.rules.versions import version_of
from mus.tournament.method import Method
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage
from mus.tournament.standings.reasons import WhySkipped
from mus.tournament.standings.rows import Row, Rows

Measure = Callable[[Sequence[Row], Rows, StagePlay], list[int] | None]
"""A figure for each tied row, or None if the rule does not apply. Higher wins, but for losses."""


def _all_met(tied: Sequence[Row]) -> bool:
    pairs = {row.pair for row in tied}
    return all(len(pairs.intersection(row.opponents)) >= len(pairs) - 1 for row in tied)


def _head_to_head(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int] | None:
    if not _all_met(tied):
        return None
    pairs = {row.pair for row in tied}
    return [sum(beaten in pairs for beaten in row.beaten) for row in tied]


def _head_to_head_games(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int] | None:
    if not _all_met(tied):
        return None
    return [sum(row.games_against.get(other.pair, 0) for other in tied) for row in tied]


def _game_difference(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [row.games_won - row.games_lost for row in tied]


def _games_won(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [row.games_won for row in tied]


def _games_in_defeats(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [row.games_in_defeats for row in tied]


def _stone_difference(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int] | None:
    if not all(row.stones_known for row in tied):
        return None
    return [row.stones_won - row.stones_lost for row in tied]


def _stones_won(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int] | None:
    return [row.stones_won for row in tied] if all(row.stones_known for row in tied) else None


def _stones_in_defeats(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int] | None:
    if not all(row.defeats_known for row in tied):
        return None
    return [row.stones_in_defeats for row in tied]


def _buchholz(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [sum(rows[pair].won for pair in row.opponents) + row.byes * row.won for row in tied]


def _sonneborn_berger(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [sum(rows[pair].won for pair in row.beaten) + row.byes * row.won for row in tied]


def _lots(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    order = sorted(tied, key=lambda row: play.lot(row.pair))
    figures = {row.pair: figure for figure, row in enumerate(order, 1)}
    return [figures[row.pair] for row in tied]


def _wins(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [row.won for row in tied]


def _points(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [row.points(play.stage.points) for row in tied]


def _losses(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [row.lost for row in tied]


TIEBREAKS: dict[str, dict[int, Measure]] = {
    "head_to_head": {1: _head_to_head},
    "game_difference": {1: _game_difference},
    "games_won": {1: _games_won},
    "stone_difference": {1: _stone_difference},
    "buchholz": {1: _buchholz},
    "sonneborn_berger": {1: _sonneborn_berger},
    "lots": {1: _lots},
}
"""The versions of each tie-break. A released one never changes: add the next beside it."""

MEASURES: dict[str, dict[int, Measure]] = {
    "wins": {1: _wins},
    "points": {1: _points},
    "head_to_head_games": {1: _head_to_head_games},
    "games_in_defeats": {1: _games_in_defeats},
    "stones_won": {1: _stones_won},
    "stones_in_defeats": {1: _stones_in_defeats},
    **TIEBREAKS,
}
"""Likewise, all that `rank_by` may name."""

WHY_SKIPPED: dict[str, WhySkipped] = {
    "head_to_head": "not_all_met",
    "head_to_head_games": "not_all_met",
    "stone_difference": "stones_missing",
    "stones_won": "stones_missing",
    "stones_in_defeats": "stones_missing",
}


def measure_of(name: str, method: Method) -> Measure:
    """The version of this measure that the stage was drawn under."""
    if name == "losses":
        return _losses
    return version_of(name, MEASURES[name], method.tiebreak_versions.get(name, 1))


def measures_of(stage: Stage) -> tuple[str, ...]:
    """What a stage with its defaults filled in ranks by, in order, short of lots."""
    names = stage.rank_by or ("wins", *(stage.tiebreaks or ()))
    return tuple(name for name in names if name != "lots")
