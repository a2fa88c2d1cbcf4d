"""Standings and results as rows for a spreadsheet, the header first."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from mus.app.tournaments.spreadsheets.writing import Cell
from mus.rules.outcome import Score
from mus.tournament.views.fixtures import FixtureView
from mus.tournament.views.standings import StandingsRow, StandingsView

_TOTALS = ("played", "won", "lost", "games_won", "games_lost", "stones_won", "stones_lost")
_SCHEDULE = ("stage", "group", "round", "table", "scheduled_at", "status")
_RESULT = ("games1", "games2", "winner", "stones", "vacas", "absent")

_totals_of = attrgetter(*_TOTALS)
_schedule_of = attrgetter(*_SCHEDULE)


def standings_rows(standings: StandingsView) -> list[list[Cell]]:
    """The final ranking if there is one, with totals over all stages; then each stage's tables."""
    tables: list[list[Cell]] = []
    rows_of: dict[str, list[StandingsRow]] = defaultdict(list)
    for stage in standings.stages:
        for group in stage.groups:
            for row in group.rows:
                place = [stage.stage, group.group, row.rank]
                tables.append([*place, row.name, *_totals_of(row), row.decided_by])
                rows_of[row.pair].append(row)
    final: list[list[Cell]] = [
        ["final", None, ranked.rank, ranked.name, *_sums(rows_of[ranked.pair]), None]
        for ranked in standings.final
    ]
    return [["stage", "group", "rank", "name", *_TOTALS, "decided_by"], *final, *tables]


def results_rows(fixtures: Iterable[FixtureView]) -> list[list[Cell]]:
    """A row for each match. A void one is listed, but without the result that it once had."""
    return [["match", *_SCHEDULE, "pair1", "pair2", *_RESULT], *map(_match, fixtures)]


def _sums(rows: list[StandingsRow]) -> list[int]:
    return [sum(getattr(row, total) for row in rows) for total in _TOTALS]


def _match(fixture: FixtureView) -> list[Cell]:
    result = _result(fixture) if fixture.over else [None] * len(_RESULT)
    return [fixture.number, *_schedule_of(fixture), *fixture.names, *result]


def _result(fixture: FixtureView) -> list[Cell]:
    return [
        *fixture.total_games,
        None if fixture.winner is None else fixture.names[fixture.winner],
        _scores(fixture.finished_games or ()),
        _scores(fixture.finished_vacas),
        ", ".join(fixture.names[side] for side in fixture.absent) or None,
    ]


def _scores(scores: Iterable[Score]) -> str | None:
    """Join scores with en dashes, since a spreadsheet reads 4-2 as a date."""
    return ", ".join(f"{first}–{second}" for first, second in scores) or None
