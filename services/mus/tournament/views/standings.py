"""Each stage's tables and the final ranking, with the reasons for every place."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.rules.text import Reader
from mus.tournament.draw import Carried
from mus.tournament.formats import format_of, stage_format
from mus.tournament.formats.base import CycleRecord
from mus.tournament.memo import Memo
from mus.tournament.play import StagePlay
from mus.tournament.standings.between_groups import compare, equal_places
from mus.tournament.standings.fates import Fate, Fates, LastRound
from mus.tournament.standings.ranking import Place, Tables, explained_tables, final_ranking
from mus.tournament.standings.reasons import Reasons
from mus.tournament.standings.rows import Row, annulled
from mus.tournament.standings.ties import FullTie
from mus.tournament.state import Tournament
from mus.tournament.views.overview import StageHeading, TournamentStatus, stage_heading
from mus.tournament.views.pairs import pair_names
from mus.tournament.views.podiums import PodiumPlace, podium_of

Names = dict[str, str]


class StandingsRow(Struct, frozen=True, omit_defaults=True, gc=False):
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
    place: int | None
    """`rank`, unless that says nothing yet: the pair is still in, or its group has no result."""

    fate: Fate
    points: int
    reasons: Reasons = ()
    last_round: LastRound | None = None
    byes_pending: int = 0
    rounds_missed: int = 0
    stones_complete: bool = True
    annulled: bool = False
    draw_kept: bool = False
    games_in_defeats: int | None = None
    stones_in_defeats: int | None = None
    """This and `games_in_defeats` are given only where the stage ranks by them."""
    carried: Carried | None = None
    """The part of `won` and `lost` that the pair brought along from its source."""

    points_carried: int = 0
    """The part of `points` that those are worth in this stage."""

    cycles: tuple[CycleRecord, ...] = ()

    @property
    def order(self) -> tuple[int, bool, int, int]:
        """A sort key that keeps the ranks, and puts the better record first among the unplaced."""
        if self.place is None:
            return self.rank, self.withdrawn, self.lost, -self.won
        return self.rank, False, 0, 0


class StandingsGroup(Struct, frozen=True):
    group: int
    rows: list[StandingsRow]

    @property
    def listed(self) -> list[StandingsRow]:
        """The rows as a reader should meet them: before any result by name, not by lot."""
        if any(row.played or row.place for row in self.rows):
            return sorted(self.rows, key=lambda row: row.order)
        return sorted(self.rows, key=lambda row: (row.withdrawn, row.name.casefold()))


class ComparedPair(Struct, frozen=True):
    pair: str
    name: str
    group: int
    reasons: Reasons


class PlaceComparison(Struct, frozen=True):
    """The pairs that hold one place in their groups, best first, of which only some go on."""

    place: int
    qualifying: int
    rows: list[ComparedPair]


class StandingsStage(StageHeading, frozen=True, omit_defaults=True):
    groups: list[StandingsGroup]
    qualifiers_kept: bool
    """A later stage stands as drawn, although these tables would now send it other pairs."""

    between_groups: tuple[PlaceComparison, ...] = ()
    ties: tuple[FullTie, ...] = ()
    podium: tuple[PodiumPlace, ...] = ()


class RankedPair(Struct, frozen=True, omit_defaults=True):
    rank: int
    pair: str
    name: str
    stage: int
    """The stage that gave the pair its place."""

    reasons: Reasons = ()
    """What told it from the pairs that ended in the same place of other groups."""


class StandingsView(Struct, frozen=True):
    status: TournamentStatus
    stages: list[StandingsStage]
    final: list[RankedPair]
    """Empty until the tournament is finished."""

    @property
    def by_pair(self) -> dict[str, dict[int, tuple[int, StandingsRow]]]:
        """For each pair and each stage that it is in: its group's number and its row."""
        found: dict[str, dict[int, tuple[int, StandingsRow]]] = defaultdict(dict)
        for stage in self.stages:
            for group in stage.groups:
                for row in group.rows:
                    found[row.pair][stage.stage] = group.group, row
        return found


def standings_view(state: Tournament, read: Reader, memo: Memo | None = None) -> StandingsView:
    memo = memo or Memo()
    names = memo.once("names", partial(pair_names, state, read))
    tables = explained_tables(state, memo)
    final = final_ranking(state, tables) if state.status == "finished" else []
    why = _final_reasons(state, tables, final)
    headings = (stage_heading(state, n, read) for n in range(1, len(state.stages) + 1))
    return StandingsView(
        status=state.status,
        stages=[_stage(state, each, tables, names, memo) for each in headings],
        final=[RankedPair(rank, p, names[p], stage, why.get(p, ())) for rank, p, stage in final],
    )


def without_reasons(view: StandingsView) -> StandingsView:
    """The same standings at about half the size."""

    def plain(group: StandingsGroup) -> StandingsGroup:
        return replace(group, rows=[replace(row, reasons=()) for row in group.rows])

    stages = [replace(s, groups=list(map(plain, s.groups)), between_groups=()) for s in view.stages]
    return StandingsView(view.status, stages, [replace(each, reasons=()) for each in view.final])


def _stage(
    state: Tournament, headed: StageHeading, tables: Tables, names: Names, memo: Memo
) -> StandingsStage:
    number, heading = headed.stage, asdict(headed)
    if number not in tables:
        return StandingsStage(**heading, groups=[], qualifiers_kept=False)
    play, groups = StagePlay.of(state, number, memo), tables[number]
    fates = Fates(play, groups)
    return StandingsStage(
        **heading,
        groups=[
            StandingsGroup(group, list(_rows(play, rows, fates, names)))
            for group, rows in enumerate(groups, 1)
        ],
        between_groups=tuple(_between_groups(play, groups, names)),
        ties=tuple(fates.ties),
        podium=podium_of(play, groups, names) if headed.status == "finished" else (),
        qualifiers_kept=any(
            state.drawn[later].draw.kept_for is not None for later in state.followers(number)
        ),
    )


def _rows(play: StagePlay, rows: list[Row], fates: Fates, names: Names) -> Iterator[StandingsRow]:
    begun = play.idle or any(row.played for row in rows)
    missed = Counter(pair for round_ in play.draw.rounds for pair in round_.missed)
    own = play.stage.rank_by or ()
    cycles = play.memo.once(("cycles", play.number), partial(format_of(play).cycles, play))
    carried = play.draw.carried
    for row in rows:
        pair = play.state.pairs[row.pair]
        brought = None if pair.annulled else carried.get(row.pair)
        yield StandingsRow(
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
            withdrawn=pair.withdrawn,
            next_stage=fates.next_stages.get(row.pair),
            place=row.rank if begun and not row.still_in else None,
            reasons=row.reasons if begun else (),
            fate=fates.fate(row),
            last_round=fates.last_round(row),
            byes_pending=row.byes_pending,
            rounds_missed=missed.get(row.pair, 0),
            stones_complete=row.stones_known,
            annulled=pair.annulled and not format_of(play).follows_results,
            draw_kept=fates.has_kept_draw(row),
            cycles=cycles.get(row.pair, ()),
            points=row.points(play.stage.points),
            games_in_defeats=row.games_in_defeats if "games_in_defeats" in own else None,
            stones_in_defeats=row.stones_in_defeats if "stones_in_defeats" in own else None,
            carried=brought,
            points_carried=_worth(brought, play) if brought else 0,
        )


def _worth(carried: Carried, play: StagePlay) -> int:
    return Row("", won=carried.won, lost=carried.lost).points(play.stage.points)


def _between_groups(
    play: StagePlay, groups: list[list[Row]], names: Names
) -> Iterator[PlaceComparison]:
    if (
        len(groups) < 2
        or not play.stage.qualifiers_total
        or not any(row.played for rows in groups for row in rows)
    ):
        return
    places = equal_places(groups, play, annulled(play).union(play.departed))
    for equal in (each for each in places if each.is_cut):
        why = {each.row.pair: each.reasons for each in equal.compared}
        rows = [ComparedPair(r.pair, names[r.pair], group, why[r.pair]) for r, group in equal.rows]
        yield PlaceComparison(equal.place, equal.qualifying, rows)


def _final_reasons(state: Tournament, tables: Tables, final: list[Place]) -> dict[str, Reasons]:
    """Explain the order of equal places in different groups, where today's rules bear it out."""
    of_groups = {
        n: groups
        for n, groups in tables.items()
        if final and len(groups) > 1 and not stage_format(state, n).groups_are_ranked
    }
    rows = {(n, r.pair): r for n, groups in of_groups.items() for group in groups for r in group}
    equals: dict[tuple[int, int], list[Row]] = defaultdict(list)
    for _, pair, stage in final:
        row = rows.get((stage, pair))
        if row and not (state.pairs[pair].annulled or state.pairs[pair].disqualified):
            equals[stage, row.rank].append(row)
    reasons: dict[str, Reasons] = {}
    for (stage, _), equal in equals.items():
        compared = compare(equal, StagePlay.of(state, stage))
        if [each.row for each in compared] == equal:
            reasons |= {each.row.pair: each.reasons for each in compared}
    return reasons
