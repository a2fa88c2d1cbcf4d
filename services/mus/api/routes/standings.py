"""Routes for a tournament's standings, bracket and downloads."""

from flask import Response

from mus.api.operations import FILE, TEXT
from mus.api.queries import AsOf, StandingsWanted
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.kept_documents import KeptDocument
from mus.app.core.read_models import DocumentName
from mus.app.tournaments import documents
from mus.app.tournaments.spreadsheets import downloads
from mus.app.tournaments.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from mus.http.responses import download, file_reply
from mus.schemas.bracket_replies import BracketSchema
from mus.schemas.queries import MomentQuery, StandingsQuery
from mus.schemas.standings_replies import StandingsSchema

route = Routes("standings", "Brackets, standings and results, also as spreadsheets")


@route("GET /tournaments/<tournament>/bracket", query=MomentQuery, reply=BracketSchema)
def get_bracket(context: RequestContext, tournament: str, query: AsOf) -> Response:
    """Read every stage's rounds and slots"""
    return _served(documents.tagged_document(context, tournament, "bracket", query.at))


@route("GET /tournaments/<tournament>/standings", query=StandingsQuery, reply=StandingsSchema)
def get_standings(context: RequestContext, tournament: str, query: StandingsWanted) -> Response:
    """Read each stage's tables, and the final ranking"""
    name: DocumentName = "standings" if query.reasons else "plain_standings"
    return _served(documents.tagged_document(context, tournament, name, query.at))


@route("GET /tournaments/<tournament>/standings.csv", reply={"text/csv": TEXT})
def get_standings_csv(context: RequestContext, tournament: str) -> Response:
    """Download the standings as CSV"""
    sheet = downloads.standings(context, tournament, "csv")
    return download(sheet, CSV_TYPE, f"standings-{tournament}.csv")


@route("GET /tournaments/<tournament>/standings.xlsx", reply={XLSX_TYPE: FILE})
def get_standings_xlsx(context: RequestContext, tournament: str) -> Response:
    """Download the standings as a workbook"""
    sheet = downloads.standings(context, tournament, "xlsx")
    return download(sheet, XLSX_TYPE, f"standings-{tournament}.xlsx")


@route("GET /tournaments/<tournament>/results.csv", reply={"text/csv": TEXT})
def get_results_csv(context: RequestContext, tournament: str) -> Response:
    """Download every match's result as CSV"""
    sheet = downloads.results(context, tournament, "csv")
    return download(sheet, CSV_TYPE, f"results-{tournament}.csv")


@route("GET /tournaments/<tournament>/results.xlsx", reply={XLSX_TYPE: FILE})
def get_results_xlsx(context: RequestContext, tournament: str) -> Response:
    """Download every match's result as a workbook"""
    sheet = downloads.results(context, tournament, "xlsx")
    return download(sheet, XLSX_TYPE, f"results-{tournament}.xlsx")


def _served(document: KeptDocument) -> Response:
    response = file_reply(document.body, "application/json")
    response.headers["ETag"] = f'"{document.tag}"'
    return response
