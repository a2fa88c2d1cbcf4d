from flask import Response

from mus.api.operations import FILE, TEXT
from mus.api.replies import download
from mus.api.routing import Routes
from mus.app import documents, spreadsheets
from mus.app.call import Call
from mus.app.sheets.writing import CSV_TYPE, XLSX_TYPE
from mus.rules.text import Json
from mus.schemas.queries import MomentQuery
from mus.schemas.tournament_replies import BracketSchema, StandingsSchema
from mus.store.read_models import Document

route = Routes("standings", "Brackets, standings and results, also as spreadsheets")


@route("GET /tournaments/<tournament>/bracket", query=MomentQuery, reply=BracketSchema)
def get_bracket(call: Call, tournament: str, query: Json) -> Response:
    """Read every stage's rounds and slots"""
    return _served(documents.tagged_document(call, tournament, "bracket", query.get("at")))


@route("GET /tournaments/<tournament>/standings", query=MomentQuery, reply=StandingsSchema)
def get_standings(call: Call, tournament: str, query: Json) -> Response:
    """Read each stage's tables, and the final ranking"""
    return _served(documents.tagged_document(call, tournament, "standings", query.get("at")))


@route("GET /tournaments/<tournament>/standings.csv", reply={"text/csv": TEXT})
def get_standings_csv(call: Call, tournament: str) -> Response:
    """Download the standings as CSV"""
    sheet = spreadsheets.standings(call, tournament, "csv")
    return download(sheet, CSV_TYPE, f"standings-{tournament}.csv")


@route("GET /tournaments/<tournament>/standings.xlsx", reply={XLSX_TYPE: FILE})
def get_standings_xlsx(call: Call, tournament: str) -> Response:
    """Download the standings as a workbook"""
    sheet = spreadsheets.standings(call, tournament, "xlsx")
    return download(sheet, XLSX_TYPE, f"standings-{tournament}.xlsx")


@route("GET /tournaments/<tournament>/results.csv", reply={"text/csv": TEXT})
def get_results_csv(call: Call, tournament: str) -> Response:
    """Download every match's result as CSV"""
    sheet = spreadsheets.results(call, tournament, "csv")
    return download(sheet, CSV_TYPE, f"results-{tournament}.csv")


@route("GET /tournaments/<tournament>/results.xlsx", reply={XLSX_TYPE: FILE})
def get_results_xlsx(call: Call, tournament: str) -> Response:
    """Download every match's result as a workbook"""
    sheet = spreadsheets.results(call, tournament, "xlsx")
    return download(sheet, XLSX_TYPE, f"results-{tournament}.xlsx")


def _served(document: Document) -> Response:
    etag = {"ETag": f'"{document.tag}"'}
    return Response(document.body, headers=etag, content_type="application/json")
