"""Order a group by its measures, starting over whenever one splits a tie."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mus.tournament.play import StagePlay
from mus.tournament.standings.reasons import Reasons, extended, measured, skipped
from mus.tournament.standings.rows import Row, Rows, annulled
from mus.tournament.standings.tiebreaks import WHY_SKIPPED, measure_of

Tied = tuple[list[Row], Reasons]
"""Rows that are level so far, and the steps that they share."""


def rank_group(
    group: Sequence[Row], rows: Rows, play: StagePlay, names: Sequence[str]
) -> list[Row]:
    """Rank copies of a group's rows, or recall them if nothing in the group has changed.

    Measures see `rows` only for the group's opponents, who are all in the group.
    """
    if not group:
        return []
    return play.memo.get(
        ("table", play.number, group[0].pair),
        (group, annulled(play), names, play.method, play.seed, play.tie_orders),
        lambda: _ranked([replace(row) for row in group], rows, play, names),
    )


def _ranked(group: list[Row], rows: Rows, play: StagePlay, names: Sequence[str]) -> list[Row]:
    struck = annulled(play)
    standing = [row for row in group if row.pair not in struck]
    for row in group:
        row.decided_by = "annulled" if row.pair in struck else (*names, "lots")[0]
    table: list[Row] = []
    unplaced: list[Tied] = [(standing, ())] if standing else []
    while unplaced:
        tied, chain = unplaced.pop()
        if len(tied) > 1 and tied[0].decided_by != "shared":
            unplaced += _split(tied, chain, rows, play, names)
            continue
        for row in tied:
            row.rank, row.reasons = len(table) + 1, chain
        table += tied
    for row in group:
        if row.pair in struck:
            table.append(row)
            row.rank = len(table)
    return table


def _split(
    tied: list[Row], chain: Reasons, rows: Rows, play: StagePlay, names: Sequence[str]
) -> list[Tied]:
    """Divide the tied by the first rule that tells any of them apart, worst first."""
    among = len(tied)
    for name in names:
        figures = measure_of(name, play.method)(tied, rows, play)
        if figures is None:
            chain = extended(chain, skipped(name, among, WHY_SKIPPED[name]))
        elif len(set(figures)) > 1:
            return _levels(tied, chain, name, figures)
        # Between rounds, equal wins mean equal losses, which is not worth a step.
        elif name != "losses":
            chain = extended(chain, measured(name, among, among, figures[0]))
    for unused in _unused(tied, names):
        chain = extended(chain, skipped(unused, among, "not_in_use"))
    return _last_resort(tied, chain, rows, play)


def _last_resort(tied: list[Row], chain: Reasons, rows: Rows, play: StagePlay) -> list[Tied]:
    """Settle a full tie: by lots, by the organiser's order, or else with one rank for all."""
    if play.draws_lots:
        lots = measure_of("lots", play.method)(tied, rows, play)
        assert lots is not None
        return _levels(tied, chain, "lots", lots)
    pairs = tuple(row.pair for row in tied)
    if order := play.order_for(pairs):
        levels = _levels(tied, chain, "organiser", [-order.index(pair) for pair in pairs])
    else:
        levels = _levels(tied, chain, "shared", [0] * len(tied))
    for row in tied:
        row.tie, row.measure = order or pairs, None
    return levels


def _levels(tied: list[Row], chain: Reasons, name: str, figures: list[int]) -> list[Tied]:
    levels: dict[int, list[Row]] = {}
    for row, figure in zip(tied, figures, strict=True):
        row.decided_by, row.measure, row.among = name, figure, len(tied)
        levels.setdefault(figure, []).append(row)
    return [
        (levels[figure], (*chain, measured(name, len(tied), len(levels[figure]), figure)))
        for figure in sorted(levels, reverse=name == "losses")
    ]


def _unused(tied: list[Row], names: Sequence[str]) -> Iterator[str]:
    """The columns of the table that differ, but are no tie-break here."""
    columns = {
        "game_difference": {row.games_won - row.games_lost for row in tied},
        "games_won": {row.games_won for row in tied},
        "stone_difference": {row.stones_won - row.stones_lost for row in tied},
    }
    return (name for name, figures in columns.items() if len(figures) > 1 and name not in names)
