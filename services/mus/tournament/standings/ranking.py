"""The stages' tables and the final ranking: read from the history where it holds them."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

from mus.rules.versions import version_of
from mus.tournament.final import FinalRow
from mus.tournament.formats import format_of
from mus.tournament.memo import Memo
from mus.tournament.method import Method
from mus.tournament.play import StagePlay
from mus.tournament.standings.between_groups import compare
from mus.tournament.standings.order import Tier, in_order, without
from mus.tournament.standings.reasons import measured
from mus.tournament.standings.rows import Row
from mus.tournament.state import Tournament

Tables = Mapping[int, list[list[Row]]]
"""Each drawn stage's standings."""

Place = tuple[int, str, int]
"""A rank, a pair, and the stage that gave it."""


def stage_tables(state: Tournament) -> Tables:
    """Each drawn stage's table: the stored one if it has one, or else as it stands."""
    return {stage: _table(state, stage) for stage in sorted(state.drawn)}


def _table(state: Tournament, stage: int) -> list[list[Row]]:
    if stage in state.final_tables:
        return [[Row.of(row) for row in group] for group in state.final_tables[stage]]
    play = StagePlay.of(state, stage)
    return format_of(play).standings(play)


def explained_tables(state: Tournament, memo: Memo) -> Tables:
    """As `stage_tables`, with the reasons that stored rows lack."""
    return {n: _explained_table(StagePlay.of(state, n, memo)) for n in sorted(state.drawn)}


def _explained_table(play: StagePlay) -> list[list[Row]]:
    derived, stored = format_of(play).standings(play), play.state.final_tables.get(play.number)
    if stored is None:
        return derived
    return [
        play.memo.get(("explained", play.number, group), both, partial(_explained, *both))
        for group, both in enumerate(zip(stored, derived, strict=True))
    ]


def _explained(stored: tuple[FinalRow, ...], derived: list[Row]) -> list[Row]:
    """Take the reasons from ranking again if that gives the stored table, else only its rule."""
    borne_out = stored == tuple(row.final() for row in derived)
    rows = [Row.of(row) for row in stored]
    for index, row in enumerate(rows):
        if borne_out:
            row.reasons = derived[index].reasons
        elif row.decided_by not in ("round_of_exit", "annulled"):
            row.reasons = (measured(row.decided_by, row.among, 1, row.measure),)
    return rows


def final_ranking(state: Tournament, tables: Tables) -> list[Place]:
    """The stored ranking. Only a tournament that finished without one is ranked anew."""
    if state.ranking is None:
        return ranking_of(state.drawn[1].method)(state, tables)
    return [(place.rank, place.pair, place.stage) for place in state.ranking]


def ranking_of(method: Method) -> Callable[[Tournament, Tables], list[Place]]:
    return version_of("the final ranking", RANKINGS, method.ranking_version)


def _rank(state: Tournament, tables: Tables) -> list[Place]:
    """Rank every pair that was drawn: the main bracket, the consolation, then the rest."""
    tiers = in_order(state, {n: _tiers(StagePlay.of(state, n), tables[n]) for n in tables})
    barred = {pair for pair in state.withdrawn if state.pairs[pair].disqualified}
    ranking: list[Place] = []
    ranked: set[str] = set()
    for tier in [*without(tiers, barred), *tiers]:
        rank = len(ranking) + 1
        ranking += [(rank, pair, stage) for pair, stage in tier if pair not in ranked]
        ranked.update(pair for pair, _ in tier)
    return ranking


RANKINGS = {1: _rank}


def _tiers(play: StagePlay, groups: list[list[Row]]) -> list[Tier]:
    if len(groups) == 1:
        level = groupby(groups[0], lambda row: row.rank)
        return [[(row.pair, play.number) for row in rows] for _, rows in level]

    def place(row: Row) -> tuple[bool, int]:
        return row.decided_by == "annulled", row.rank

    rows = [row for group in groups for row in group]
    if format_of(play).groups_are_ranked:
        rows.sort(key=lambda row: row.decided_by == "annulled")
        return [[(row.pair, play.number)] for row in rows]
    rows.sort(key=place)
    compared = (each for _, equal in groupby(rows, place) for each in compare(list(equal), play))
    ranks = groupby(compared, lambda each: each.tie if each.is_shared else each.row.pair)
    return [[(each.row.pair, play.number) for each in sharing] for _, sharing in ranks]
