"""Each stage's tables, and the final ranking."""

from msgspec import Struct
from msgspec.structs import asdict

from mus.rules.text import Reader
from mus.tournament.standings.ranking import Tables, final_ranking, stage_tables
from mus.tournament.standings.rows import Row
from mus.tournament.state import Tournament
from mus.tournament.views.overview import StageHeading, TournamentStatus, stage_heading
from mus.tournament.views.pairs import pair_names


class StandingsRow(Struct, frozen=True):
    rank: int
    pair: str
    name: str
    played: int
    won: int
    lost: int
    byes: int
    games_won: int
    games_lost: int
    stones_won: int
    stones_lost: int
    decided_by: str
    measure: int | None
    among: int
    withdrawn: bool
    next_stage: int | None


class StandingsGroup(Struct, frozen=True):
    group: int
    rows: list[StandingsRow]


class StandingsStage(StageHeading, frozen=True):
    groups: list[StandingsGroup]


class RankedPair(Struct, frozen=True):
    rank: int
    pair: str
    name: str
    stage: int
    """The stage that gave the pair its place."""


class StandingsView(Struct, frozen=True):
    status: TournamentStatus
    stages: list[StandingsStage]
    final: list[RankedPair]
    """Empty until the tournament is finished."""


def standings_view(state: Tournament, read: Reader) -> StandingsView:
    names, tables = pair_names(state, read), stage_tables(state)
    final = final_ranking(state, tables) if state.status == "finished" else []
    return StandingsView(
        status=state.status,
        stages=[_stage(state, n, tables, names) for n in range(1, len(state.stages) + 1)],
        final=[RankedPair(rank, pair, names[pair], stage) for rank, pair, stage in final],
    )


def _stage(state: Tournament, number: int, tables: Tables, names: dict[str, str]) -> StandingsStage:
    went_to = {pair: n for n in state.followers(number) for pair in state.drawn[n].draw.pairs}
    groups = [
        StandingsGroup(group, [_row(state, row, names, went_to) for row in rows])
        for group, rows in enumerate(tables.get(number, ()), 1)
    ]
    return StandingsStage(**asdict(stage_heading(state, number)), groups=groups)


def _row(
    state: Tournament, row: Row, names: dict[str, str], went_to: dict[str, int]
) -> StandingsRow:
    return StandingsRow(
        rank=row.rank,
        pair=row.pair,
        name=names[row.pair],
        played=row.played,
        won=row.won,
        lost=row.lost,
        byes=row.byes,
        games_won=row.games_won,
        games_lost=row.games_lost,
        stones_won=row.stones_won,
        stones_lost=row.stones_lost,
        decided_by=row.decided_by,
        measure=row.measure,
        among=row.among,
        withdrawn=state.pairs[row.pair].withdrawn,
        next_stage=went_to.get(row.pair),
    )
