"""Standings, results and pairs as spreadsheets. Each is made once, however many ask for it."""

from collections.abc import Iterable
from typing import Literal

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.shared_work import SharedFile
from mus.app.tournaments.calendar.zones import zone_named
from mus.app.tournaments.documents import get_standings, tagged_document
from mus.app.tournaments.queries import readable_tournament
from mus.app.tournaments.spreadsheets.rows import pairs_rows, results_rows, standings_rows
from mus.app.tournaments.spreadsheets.writing import Cell, csv_file, to_xlsx
from mus.tournament.views import fixture_view

Format = Literal["csv", "xlsx"]


def standings(context: RequestContext, tournament_id: str, kind: Format) -> SharedFile:
    def write() -> Iterable[bytes]:
        return written("Standings", standings_rows(get_standings(context, tournament_id)), kind)

    tag = tagged_document(context, tournament_id, "standings").tag
    return context.service.shared_work.file(tournament_id, ("standings", kind), tag, write)


def results(context: RequestContext, tournament_id: str, kind: Format) -> SharedFile:
    def write() -> Iterable[bytes]:
        state = readable_tournament(context, tournament_id)
        read, listed = (
            names_in(context.service, state),
            filter(state.is_listed, state.fixtures.values()),
        )
        views = (fixture_view(state, fixture, read) for fixture in listed)
        return written("Results", results_rows(views, zone_named(state.timezone)), kind)

    seq = readable_tournament(context, tournament_id).seq
    return context.service.shared_work.file(tournament_id, ("results", kind), seq, write)


def pairs(context: RequestContext, tournament_id: str, kind: Format) -> SharedFile:
    def write() -> Iterable[bytes]:
        state = readable_tournament(context, tournament_id)
        return written("Pairs", pairs_rows(state, names_in(context.service, state)), kind)

    seq = readable_tournament(context, tournament_id).seq
    return context.service.shared_work.file(tournament_id, ("pairs", kind), seq, write)


def written(title: str, rows: Iterable[list[Cell]], kind: Format) -> Iterable[bytes]:
    return csv_file(rows) if kind == "csv" else [to_xlsx(title, rows)]
