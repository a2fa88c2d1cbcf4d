"""Standings and results, for a spreadsheet."""

from typing import Literal

from mus.app.core.context import RequestContext
from mus.app.core.paging import EVERYTHING
from mus.app.tournaments.documents import get_standings
from mus.app.tournaments.fixtures import FixtureFilter, list_fixtures
from mus.app.tournaments.spreadsheets.rows import results_rows, standings_rows
from mus.app.tournaments.spreadsheets.writing import to_csv, to_xlsx

Format = Literal["csv", "xlsx"]


def standings(context: RequestContext, tournament_id: str, kind: Format) -> bytes:
    rows = standings_rows(get_standings(context, tournament_id))
    return to_csv(rows) if kind == "csv" else to_xlsx("Standings", rows)


def results(context: RequestContext, tournament_id: str, kind: Format) -> bytes:
    rows = results_rows(
        list_fixtures(context, tournament_id, FixtureFilter(EVERYTHING.limit)).items
    )
    return to_csv(rows) if kind == "csv" else to_xlsx("Results", rows)
