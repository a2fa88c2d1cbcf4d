"""Order a table: by wins, then by tie-breaks, starting over whenever one splits a tie."""

from collections.abc import Callable, Sequence

from mus.rules.versions import version_of
from mus.tournament.method import Method
from mus.tournament.play import StagePlay
from mus.tournament.standings.reasons import RankingStep, WhySkipped, extend, measured, skipped
from mus.tournament.standings.rows import Row, Rows, annulled

Measure = Callable[[Sequence[Row], Rows, StagePlay], list[int] | None]
"""A figure for each tied row, or None if the rule does not apply. Higher wins, but for losses."""


def _head_to_head(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int] | None:
    pairs = {row.pair for row in tied}
    if any(len(pairs.intersection(row.opponents)) < len(pairs) - 1 for row in tied):
        return None
    return [sum(beaten in pairs for beaten in row.beaten) for row in tied]


def _game_difference(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [row.games_won - row.games_lost for row in tied]


def _games_won(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int]:
    return [row.games_won for row in tied]


def _stone_difference(tied: Sequence[Row], rows: Rows, play: StagePlay) -> list[int] | None:
    if not all(row.stones_known for row in tied):
        return None
    return [row.stones_won - row.stones_lost for row in tied]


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

_COUNTS: dict[str, Measure] = {"wins": _wins, "losses": _losses}
_WHY_SKIPPED: dict[str, WhySkipped] = {
    "head_to_head": "not_all_met",
    "stone_difference": "stones_missing",
}


def measure_of(name: str, method: Method) -> Measure:
    """The version of this measure that the stage was drawn under."""
    version = method.tiebreak_versions.get(name, 1)
    return _COUNTS.get(name) or version_of(name, TIEBREAKS[name], version)


def rank_by_wins(
    group: Sequence[Row], rows: Rows, play: StagePlay, names: Sequence[str]
) -> list[Row]:
    struck = annulled(play)
    standing = [row for row in group if row.pair not in struck]
    table: list[Row] = []
    unplaced = [standing] if standing else []
    while unplaced:
        tied = unplaced.pop()
        if len(tied) == 1:
            table += tied
        else:
            unplaced += _split(tied, rows, play, ("wins", *names, "lots"))
    for row in group:
        if row.pair in struck:
            row.decided_by = "annulled"
            table.append(row)
    for rank, row in enumerate(table, 1):
        row.rank = rank
    return table


def _split(tied: list[Row], rows: Rows, play: StagePlay, names: Sequence[str]) -> list[list[Row]]:
    """Divide the tied by the first rule that tells any of them apart, worst first."""
    for name in names:
        if name == "lots":
            _note_unused(tied, names)
        figures = measure_of(name, play.method)(tied, rows, play)
        if figures is None:
            _note(tied, skipped(name, len(tied), _WHY_SKIPPED[name]))
            continue
        levels: dict[int, list[Row]] = {}
        for row, figure in zip(tied, figures, strict=True):
            row.decided_by, row.measure, row.among = name, figure, len(tied)
            levels.setdefault(figure, []).append(row)
        # Between rounds, equal wins mean equal losses, which is not worth a step.
        if name != "losses" or len(levels) > 1:
            for figure, level in levels.items():
                _note(level, measured(name, len(tied), len(level), figure))
        if len(levels) > 1:
            return [levels[figure] for figure in sorted(levels, reverse=name == "losses")]
    raise AssertionError("lots tell any two pairs apart")


def _note(rows: list[Row], step: RankingStep) -> None:
    for row in rows:
        extend(row.reasons, step)


def _note_unused(tied: list[Row], names: Sequence[str]) -> None:
    """Before lots, name the columns of the table that differ but are no tie-break here."""
    columns = {
        "game_difference": {row.games_won - row.games_lost for row in tied},
        "games_won": {row.games_won for row in tied},
        "stone_difference": {row.stones_won - row.stones_lost for row in tied},
    }
    for name, figures in columns.items():
        if len(figures) > 1 and name not in names[: names.index("lots")]:
            _note(tied, skipped(name, len(tied), "not_in_use"))
