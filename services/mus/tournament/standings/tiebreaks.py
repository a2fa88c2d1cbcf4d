"""Order a table: by wins, then by tie-breaks, starting over whenever one splits a tie."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from mus.rules.versions import version_of
from mus.tournament.method import Method
from mus.tournament.play import StagePlay
from mus.tournament.standings.reasons import Reasons, WhySkipped, extended, measured, skipped
from mus.tournament.standings.rows import Row, Rows, annulled

Measure = Callable[[Sequence[Row], Rows, StagePlay], list[int] | None]
"""A figure for each tied row, or None if the rule does not apply. Higher wins, but for losses."""

Tie = tuple[list[Row], Reasons]
"""Rows that are level so far, and the steps that they share."""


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
    """Rank copies of a group's rows, or recall them if nothing in the group has changed.

    Measures see `rows` only for the group's opponents, who are all in the group.
    """
    if not group:
        return []
    return play.memo.get(
        ("table", play.number, group[0].pair),
        (group, annulled(play), names, play.method, play.seed),
        lambda: _ranked([replace(row) for row in group], rows, play, names),
    )


def _ranked(group: list[Row], rows: Rows, play: StagePlay, names: Sequence[str]) -> list[Row]:
    struck = annulled(play)
    standing = [row for row in group if row.pair not in struck]
    table: list[Row] = []
    unplaced: list[Tie] = [(standing, ())] if standing else []
    while unplaced:
        tied, chain = unplaced.pop()
        if len(tied) == 1:
            tied[0].reasons = chain
            table += tied
        else:
            unplaced += _split(tied, chain, rows, play, ("wins", *names, "lots"))
    for row in group:
        if row.pair in struck:
            row.decided_by = "annulled"
            table.append(row)
    for rank, row in enumerate(table, 1):
        row.rank = rank
    return table


def _split(
    tied: list[Row], chain: Reasons, rows: Rows, play: StagePlay, names: Sequence[str]
) -> list[Tie]:
    """Divide the tied by the first rule that tells any of them apart, worst first."""
    among = len(tied)
    for name in names:
        for unused in _unused(tied, names) if name == "lots" else ():
            chain = extended(chain, skipped(unused, among, "not_in_use"))
        figures = measure_of(name, play.method)(tied, rows, play)
        if figures is None:
            chain = extended(chain, skipped(name, among, _WHY_SKIPPED[name]))
        elif len(set(figures)) > 1:
            return _levels(tied, chain, name, figures)
        # Between rounds, equal wins mean equal losses, which is not worth a step.
        elif name != "losses":
            chain = extended(chain, measured(name, among, among, figures[0]))
    raise AssertionError("lots tell any two pairs apart")


def _levels(tied: list[Row], chain: Reasons, name: str, figures: list[int]) -> list[Tie]:
    levels: dict[int, list[Row]] = {}
    for row, figure in zip(tied, figures, strict=True):
        row.decided_by, row.measure, row.among = name, figure, len(tied)
        levels.setdefault(figure, []).append(row)
    return [
        (levels[figure], (*chain, measured(name, len(tied), len(levels[figure]), figure)))
        for figure in sorted(levels, reverse=name == "losses")
    ]


def _unused(tied: list[Row], names: Sequence[str]) -> Iterator[str]:
    """The columns of the table that differ, but are no tie-break here before lots."""
    columns = {
        "game_difference": {row.games_won - row.games_lost for row in tied},
        "games_won": {row.games_won for row in tied},
        "stone_difference": {row.stones_won - row.stones_lost for row in tied},
    }
    used = names[: names.index("lots")]
    return (name for name, figures in columns.items() if len(figures) > 1 and name not in used)
