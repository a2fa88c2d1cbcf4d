"""Standings, results and pairs as rows for a spreadsheet, the header first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import tzinfo
from operator import attrgetter

from msgspec.structs import replace

from mus.app.core.slices import sliced
from mus.app.tournaments.calendar.zones import in_zone
from mus.app.tournaments.entry_lists.own_sheets import PAIR_COLUMNS
from mus.app.tournaments.spreadsheets.wording import FOR_PROGRAMS, SheetWording
from mus.app.tournaments.spreadsheets.writing import Cell
from mus.rules.outcome import Score
from mus.rules.terms import SIDES
from mus.rules.text import Reader
from mus.tournament.standings.reasons import Reasons
from mus.tournament.state import Tournament
from mus.tournament.views import pair_view
from mus.tournament.views.fixtures import FixtureView
from mus.tournament.views.pairs import PairView
from mus.tournament.views.standings import RankedPair, StandingsRow, StandingsView

_TOTALS = ("played", "won", "lost", "games_won", "games_lost", "stones_won", "stones_lost")
_SCHEDULE = ("stage", "group", "round", "table", "scheduled_at", "status")
_RESULT = ("games1", "games2", "winner", "stones", "vacas", "absent")
_NOTES = ("players1", "players2", "substitutions", "annulled", "draw_kept")
_WHY = ("fate", "byes", "byes_pending", "stones_complete", "reasons", "between_groups")
_OWN = ("points", "games_in_defeats", "stones_in_defeats")

STANDINGS_KEYS = (
    *("stage", "group", "rank", "name", *_TOTALS, "decided_by", "place", *_WHY, *_OWN, "cycles"),
    *("stage_name", "players", "club", "pair"),
)

Pairs = Mapping[str, PairView]

_totals_of = attrgetter(*_TOTALS)
_schedule_of = attrgetter(*_SCHEDULE)


def standings_rows(
    standings: StandingsView, pairs: Pairs, wording: SheetWording = FOR_PROGRAMS
) -> list[list[Cell]]:
    """The final ranking if there is one, with totals over all stages; then each stage's tables."""
    tables: list[list[Cell]] = []
    rows_of: dict[str, dict[int, StandingsRow]] = defaultdict(dict)
    for stage in standings.stages:
        between = {row.pair: row.reasons for each in stage.between_groups for row in each.rows}
        for group in sliced(stage.groups):
            for row in sliced(group.listed):
                figures: list[Cell] = [
                    stage.stage,
                    group.group,
                    row.rank,
                    row.name,
                    *_totals_of(row),
                ]
                why = _why(row, [row], between.get(row.pair, ()), wording)
                more = [*_own([row]), _cycles(row, wording), stage.name, *_who(pairs[row.pair])]
                tables.append([*figures, row.decided_by, row.place, *why, *more])
                rows_of[row.pair][stage.stage] = row
    final = [
        [*_final(ranked, rows_of[ranked.pair], wording), None, *_who(pairs[ranked.pair])]
        for ranked in sliced(standings.final)
    ]
    return [list(STANDINGS_KEYS), *final, *tables]


def pairs_rows(tournament: Tournament, read: Reader) -> Iterator[list[Cell]]:
    """A row for each pair, under the headings by which an import knows the list again."""
    yield [*PAIR_COLUMNS]
    for pair in sliced(tournament.listed_pairs):
        view = pair_view(tournament, pair.id, read)
        first, second = [player.name for player in view.players] or (None, None)
        name = view.name if pair.name else None
        reserve = view.reserve.name if view.reserve else None
        yield [name, first, second, view.club, view.seed, reserve, view.group]


def results_rows(
    fixtures: Iterable[FixtureView],
    pairs: Pairs,
    zone: tzinfo | None = None,
    wording: SheetWording = FOR_PROGRAMS,
) -> Iterator[list[Cell]]:
    """A row for each match. A void one is listed, but without the result that it once had."""
    header: list[Cell] = ["match", *_SCHEDULE, "pair1", "pair2", *_RESULT, *_NOTES]
    yield [*header, *(["local_time"] if zone else []), "club1", "club2"]
    for fixture in fixtures:
        local_time = [_local_time(fixture, zone)] if zone else []
        clubs = (pairs[pair].club for pair in fixture.pairs)
        yield [*_match(fixture), *_notes(fixture, wording), *local_time, *clubs]


def _who(pair: PairView) -> list[Cell]:
    return [" / ".join(player.name for player in pair.players) or None, pair.club, pair.id]


def _local_time(fixture: FixtureView, zone: tzinfo) -> str | None:
    date = fixture.scheduled_at
    return date and in_zone(date, zone).replace(tzinfo=None).isoformat(" ", "minutes")


def _own_play(row: StandingsRow) -> StandingsRow:
    """The row without what it carried, which is counted in the stage that it came from."""
    if row.carried is None:
        return row
    won, lost = row.won - row.carried.won, row.lost - row.carried.lost
    points = row.points - row.points_carried
    return replace(row, won=won, lost=lost, played=won + lost, points=points)


def _final(
    ranked: RankedPair, by_stage: dict[int, StandingsRow], wording: SheetWording
) -> list[Cell]:
    rows = [_own_play(row) for row in by_stage.values()]
    sums = [sum(getattr(row, total) for row in rows) for total in _TOTALS]
    why = _why(by_stage[ranked.stage], rows, ranked.reasons, wording)
    return [
        "final",
        None,
        ranked.rank,
        ranked.name,
        *sums,
        None,
        ranked.rank,
        *why,
        *_own(rows),
        None,
    ]


def _own(summed: list[StandingsRow]) -> Iterator[Cell]:
    """The figures of a club's own rule. One that no stage ranks by is left empty."""
    for name in _OWN:
        figures = [figure for row in summed if (figure := getattr(row, name)) is not None]
        yield sum(figures) if figures else None


def _cycles(row: StandingsRow, wording: SheetWording) -> str | None:
    return "; ".join(wording.cycle(each, n) for n, each in enumerate(row.cycles, 1)) or None


def _why(
    row: StandingsRow, summed: list[StandingsRow], between: Reasons, wording: SheetWording
) -> list[Cell]:
    ending = wording.last_round(row.last_round) if row.last_round else None
    return [
        row.fate,
        sum(each.byes for each in summed),
        row.byes_pending,
        "yes" if all(each.stones_complete for each in summed) else "no",
        "annulled" if row.annulled else _chain(row.reasons, wording) or ending,
        _chain(between, wording),
    ]


def _chain(reasons: Reasons, wording: SheetWording) -> str | None:
    return "; ".join(map(wording.step, reasons)) or None


def _match(fixture: FixtureView) -> list[Cell]:
    result = _result(fixture) if fixture.over else [None] * len(_RESULT)
    return [fixture.number, *_schedule_of(fixture), *fixture.names, *result]


def _notes(fixture: FixtureView, wording: SheetWording) -> list[Cell]:
    changes = (
        wording.substitution(it.substitute_name, it.player_name) for it in fixture.substitutions
    )
    return [
        *(None if side in fixture.unnamed else _players(fixture, side) for side in SIDES),
        "; ".join(changes) or None,
        "yes" if fixture.annulled else None,
        "yes" if fixture.draw_kept else None,
    ]


def _players(fixture: FixtureView, side: int) -> str:
    return " / ".join(player.name for player in fixture.players[side::2])


def _result(fixture: FixtureView) -> list[Cell]:
    return [
        *fixture.total_games,
        None if fixture.winner is None else fixture.names[fixture.winner],
        _stones(fixture),
        _scores(fixture.finished_vacas),
        ", ".join(fixture.names[side] for side in fixture.absent) or None,
    ]


def _stones(fixture: FixtureView) -> str | None:
    """The stones of each game, with those of an unfinished one in brackets."""
    unfinished = f"({_scores([fixture.unfinished_game])})" if fixture.unfinished_game else None
    return ", ".join(filter(None, (_scores(fixture.finished_games or ()), unfinished))) or None


def _scores(scores: Iterable[Score]) -> str | None:
    """Join scores with en dashes, since a spreadsheet reads 4-2 as a date."""
    return ", ".join(f"{first}–{second}" for first, second in scores) or None
