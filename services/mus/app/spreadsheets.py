"""Standings and results, for a spreadsheet."""

from typing import Literal

import msgspec

from mus.app.call import Call
from mus.app.documents import get_document
from mus.app.fixtures import list_fixtures
from mus.app.paging import EVERYTHING
from mus.app.sheets.tables import results_rows, standings_rows
from mus.app.sheets.writing import to_csv, to_xlsx

Format = Literal["csv", "xlsx"]


def standings(call: Call, tournament_id: str, kind: Format) -> bytes:
    rows = standings_rows(msgspec.json.decode(get_document(call, tournament_id, "standings")))
    return to_csv(rows) if kind == "csv" else to_xlsx("Standings", rows)


def results(call: Call, tournament_id: str, kind: Format) -> bytes:
    rows = results_rows(list_fixtures(call, tournament_id, EVERYTHING)["items"])
    return to_csv(rows) if kind == "csv" else to_xlsx("Results", rows)
