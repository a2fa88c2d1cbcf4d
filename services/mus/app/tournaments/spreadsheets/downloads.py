"""Standings, results and pairs as spreadsheets. Each is made once, however many ask for it."""

from collections.abc import Iterable
from typing import Literal

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.shared_work import SharedFile
from mus.app.core.slices import sliced
from mus.app.tournaments.calendar.zones import zone_named
from mus.app.tournaments.documents import get_standings, tagged_document
from mus.app.tournaments.queries import readable_tournament
from mus.app.tournaments.spreadsheets.rows import Pairs, pairs_rows, results_rows, standings_rows
from mus.app.tournaments.spreadsheets.wording import FOR_PROGRAMS, SheetWording
from mus.app.tournaments.spreadsheets.writing import Cell, csv_file, to_xlsx
from mus.tournament.state import Tournament
from mus.tournament.views import fixture_view
from mus.tournament.views.pairs import pair_view

Format = Literal["csv", "xlsx"]


def standings(
    context: RequestContext, tournament_id: str, kind: Format, wording: SheetWording = FOR_PROGRAMS
) -> SharedFile:
    def write() -> Iterable[bytes]:
        return written("Standings", standings_table(context, tournament_id, wording), kind, wording)

    tag = tagged_document(context, tournament_id, "standings").tag
    version = tag, readable_tournament(context, tournament_id).seq
    name = "standings", kind, wording.language
    return context.service.shared_work.file(tournament_id, name, version, write)


def standings_table(
    context: RequestContext, tournament_id: str, wording: SheetWording = FOR_PROGRAMS
) -> list[list[Cell]]:
    # The standings first: a state that is read after them knows every pair in them.
    view = get_standings(context, tournament_id)
    state = readable_tournament(context, tournament_id)
    return standings_rows(view, _pairs(context, state), wording)


def results(
    context: RequestContext, tournament_id: str, kind: Format, wording: SheetWording = FOR_PROGRAMS
) -> SharedFile:
    def write() -> Iterable[bytes]:
        state = readable_tournament(context, tournament_id)
        read = names_in(context.service, state)
        listed = filter(state.is_listed, state.fixtures.values())
        views = (fixture_view(state, fixture, read) for fixture in listed)
        rows = results_rows(views, _pairs(context, state), zone_named(state.timezone), wording)
        return written("Results", rows, kind, wording)

    seq = readable_tournament(context, tournament_id).seq
    name = "results", kind, wording.language
    return context.service.shared_work.file(tournament_id, name, seq, write)


def pairs(
    context: RequestContext, tournament_id: str, kind: Format, wording: SheetWording = FOR_PROGRAMS
) -> SharedFile:
    def write() -> Iterable[bytes]:
        state = readable_tournament(context, tournament_id)
        return written("Pairs", pairs_rows(state, names_in(context.service, state)), kind, wording)

    seq = readable_tournament(context, tournament_id).seq
    name = "pairs", kind, wording.language
    return context.service.shared_work.file(tournament_id, name, seq, write)


def _pairs(context: RequestContext, state: Tournament) -> Pairs:
    read = names_in(context.service, state)
    return {pair: pair_view(state, pair, read) for pair in sliced(state.pairs)}


def written(
    title: str, table: Iterable[list[Cell]], kind: Format, wording: SheetWording = FOR_PROGRAMS
) -> Iterable[bytes]:
    rows = wording.worded(table)
    return csv_file(rows) if kind == "csv" else [to_xlsx(wording.of(title), rows)]
