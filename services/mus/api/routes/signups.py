"""Routes for signing up, and for the organiser's entry book."""

from flask import Response

from mus.api.incoming import uploaded_bytes
from mus.api.operations import FILE, TEXT
from mus.api.queries import BookImportOptions
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.paging import Page
from mus.app.tournaments.signups import changes, entering, lists, signing_up
from mus.app.tournaments.signups.views import SignupPlaces, SignupView
from mus.app.tournaments.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from mus.http.requests import client_address
from mus.http.responses import download
from mus.schemas import signups as schemas
from mus.schemas.queries import PageQuery

route = Routes("signups", "Signing up without a token, and the organiser's entry book")

BOOK = "/tournaments/<tournament>/signups"


@route(
    f"POST {BOOK}",
    body=schemas.NewSignupSchema,
    reply=schemas.MadeSignupSchema,
    status=201,
    for_strangers=True,
)
def sign_up(
    context: RequestContext, tournament: str, body: signing_up.NewSignup
) -> signing_up.MadeSignup:
    """Sign up as a pair, or alone (anyone who may read the tournament)"""
    return signing_up.sign_up(context, tournament, body, client_address())


@route("GET /tournaments/<tournament>/places", reply=schemas.SignupPlacesSchema)
def get_places(context: RequestContext, tournament: str) -> SignupPlaces:
    """Read whether sign-up is open, and how many places are taken"""
    return signing_up.show_places(context, tournament)


@route(f"GET {BOOK}", query=PageQuery, reply=schemas.BookPageSchema)
def list_signups(context: RequestContext, tournament: str, query: Page) -> changes.BookPage:
    """Read the entry book, in order of arrival (organiser)"""
    return changes.list_signups(context, tournament, query)


@route(f"GET {BOOK}.csv", reply={"text/csv": TEXT})
def get_signups_csv(context: RequestContext, tournament: str) -> Response:
    """Download the entry book as CSV, with its contacts (organiser)"""
    sheet = lists.book_file(context, tournament, "csv")
    return download(sheet, CSV_TYPE, f"signups-{tournament}.csv")


@route(f"GET {BOOK}.xlsx", reply={XLSX_TYPE: FILE})
def get_signups_xlsx(context: RequestContext, tournament: str) -> Response:
    """Download the entry book as a workbook, with its contacts (organiser)"""
    sheet = lists.book_file(context, tournament, "xlsx")
    return download(sheet, XLSX_TYPE, f"signups-{tournament}.xlsx")


@route(
    f"POST {BOOK}/import",
    body={"application/octet-stream": FILE},
    query=schemas.BookImportQuery,
    reply=schemas.BookImportSchema,
)
def import_signups(
    context: RequestContext, tournament: str, query: BookImportOptions
) -> lists.BookImport:
    """Add the new rows of a CSV, TSV, xlsx or pasted list to the entry book (organiser)"""
    return lists.import_signups(context, tournament, uploaded_bytes(), query, dry_run=query.dry_run)


@route(f"POST {BOOK}/enter", body=schemas.SignupChoiceSchema, reply=schemas.EnteredSignupsSchema)
def enter_signups(
    context: RequestContext, tournament: str, body: entering.SignupChoice
) -> entering.EnteredSignups:
    """Enter the accepted sign-ups as pairs, once each (organiser)"""
    return entering.enter_signups(context, tournament, body)


@route(f"POST {BOOK}/clear", body=schemas.SignupIdsSchema, reply=schemas.ClearedSignupsSchema)
def clear_signups(
    context: RequestContext, tournament: str, body: changes.SignupIds
) -> changes.ClearedSignups:
    """Remove many sign-ups at once (organiser)"""
    return changes.clear_signups(context, tournament, body)


@route(f"GET {BOOK}/<signup>", reply=schemas.SignupSchema)
def get_signup(context: RequestContext, tournament: str, signup: str) -> SignupView:
    """Read a sign-up (its own token, organiser)"""
    return changes.get_signup(context, tournament, signup)


@route(f"PATCH {BOOK}/<signup>", body=schemas.SignupChangeSchema, reply=schemas.SignupSchema)
def change_signup(
    context: RequestContext, tournament: str, signup: str, body: changes.SignupChange
) -> SignupView:
    """Mend a sign-up (its own token, organiser), or mark, pair or accept it (organiser)"""
    return changes.change_signup(context, tournament, signup, body, client_address())


@route(f"DELETE {BOOK}/<signup>", reply=schemas.SignupSchema)
def remove_signup(context: RequestContext, tournament: str, signup: str) -> SignupView:
    """Cancel a sign-up; the first in waiting moves up (its own token, organiser)"""
    return changes.remove_signup(context, tournament, signup)
