"""Routes for entering and changing pairs."""

from flask import Response
from msgspec import Struct

from mus.api.incoming import uploaded_bytes
from mus.api.operations import FILE, TEXT
from mus.api.queries import ImportOptions
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.app.tournaments import entries, pairs, unnamed
from mus.app.tournaments.requests import (
    NewPair,
    PairChange,
    PlayersGiven,
    Reinstatement,
    Replacement,
    Swap,
    Withdrawal,
)
from mus.app.tournaments.spreadsheets import downloads
from mus.app.tournaments.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from mus.http.responses import download
from mus.schemas.common import page_of
from mus.schemas.created import ChangedPairSchema, EnteredPairSchema, ImportSchema
from mus.schemas.queries import ImportQuery, PageQuery
from mus.schemas.tournament import (
    NewPairSchema,
    PairChangeSchema,
    PlayersGivenSchema,
    ReinstatementSchema,
    ReplacementSchema,
    SwapSchema,
    WithdrawalSchema,
)
from mus.schemas.tournament_replies import PairSchema
from mus.tournament.views.pairs import PairView

route = Routes("pairs", "The entry list, and what befalls a pair on the night")

PAIRS = "/tournaments/<tournament>/pairs"


@route(f"POST {PAIRS}", body=NewPairSchema, reply=EnteredPairSchema, status=201)
def enter_pair(context: RequestContext, tournament: str, body: NewPair) -> entries.WarnedPair:
    """Enter a pair, also late (organiser)"""
    return entries.enter_pair(context, tournament, body)


@route(
    f"POST {PAIRS}/import",
    body={"application/octet-stream": FILE},
    query=ImportQuery,
    reply=ImportSchema,
)
def import_pairs(context: RequestContext, tournament: str, query: ImportOptions) -> Struct:
    """Enter all the pairs of a CSV, TSV, xlsx or pasted list, or none (organiser)"""
    run = entries.preview_import if query.dry_run else entries.import_pairs
    return run(context, tournament, uploaded_bytes(), query, skip_entered=query.skip_entered)


@route(f"GET {PAIRS}", query=PageQuery, reply=page_of(PairSchema))
def list_pairs(context: RequestContext, tournament: str, query: Page) -> Listing[PairView]:
    """List the pairs, in order of entry"""
    return pairs.list_pairs(context, tournament, query)


@route(f"GET {PAIRS}.csv", reply={"text/csv": TEXT})
def get_pairs_csv(context: RequestContext, tournament: str) -> Response:
    """Download the pairs as CSV, which an import reads back"""
    sheet = downloads.pairs(context, tournament, "csv")
    return download(sheet, CSV_TYPE, f"pairs-{tournament}.csv")


@route(f"GET {PAIRS}.xlsx", reply={XLSX_TYPE: FILE})
def get_pairs_xlsx(context: RequestContext, tournament: str) -> Response:
    """Download the pairs as a workbook, which an import reads back"""
    sheet = downloads.pairs(context, tournament, "xlsx")
    return download(sheet, XLSX_TYPE, f"pairs-{tournament}.xlsx")


@route(f"GET {PAIRS}/<pair>", reply=PairSchema)
def get_pair(context: RequestContext, tournament: str, pair: str) -> PairView:
    """Read a pair"""
    return pairs.get_pair(context, tournament, pair)


@route(f"PATCH {PAIRS}/<pair>", body=PairChangeSchema, reply=ChangedPairSchema)
def amend_pair(
    context: RequestContext, tournament: str, pair: str, body: PairChange
) -> pairs.ChangedPair:
    """Mend a pair's names, reserve, club, seed or group (organiser)"""
    return pairs.amend_pair(context, tournament, pair, body)


@route(f"PUT {PAIRS}/<pair>/players", body=PlayersGivenSchema, reply=PairSchema)
def name_players(
    context: RequestContext, tournament: str, pair: str, body: PlayersGiven
) -> PairView:
    """Name the players of a pair that was entered without them (the pair, its table, organiser)"""
    return unnamed.name_players(context, tournament, pair, body)


@route(f"DELETE {PAIRS}/<pair>", reply=PairSchema)
def remove_pair(context: RequestContext, tournament: str, pair: str) -> PairView:
    """Remove a pair that has not begun a match from every list (organiser)"""
    return pairs.remove_pair(context, tournament, pair)


@route(f"POST {PAIRS}/<pair>/restore", reply=PairSchema)
def restore_pair(context: RequestContext, tournament: str, pair: str) -> PairView:
    """Put a removed pair back (organiser)"""
    return pairs.restore_pair(context, tournament, pair)


@route(f"POST {PAIRS}/<pair>/withdraw", body=WithdrawalSchema, reply=PairSchema)
def withdraw_pair(
    context: RequestContext, tournament: str, pair: str, body: Withdrawal
) -> PairView:
    """Withdraw or disqualify a pair (organiser)"""
    return pairs.withdraw_pair(context, tournament, pair, body)


@route(f"POST {PAIRS}/<pair>/reinstate", body=ReinstatementSchema, reply=PairSchema)
def reinstate_pair(
    context: RequestContext, tournament: str, pair: str, body: Reinstatement
) -> PairView:
    """Take a withdrawn pair back (organiser)"""
    return pairs.reinstate_pair(context, tournament, pair, body)


@route(f"POST {PAIRS}/<pair>/replace", body=ReplacementSchema, reply=ChangedPairSchema)
def replace_player(
    context: RequestContext, tournament: str, pair: str, body: Replacement
) -> pairs.ChangedPair:
    """Replace one of a pair's players (organiser)"""
    return pairs.replace_player(context, tournament, pair, body)


@route("POST /tournaments/<tournament>/swap", body=SwapSchema, reply=page_of(PairSchema))
def swap_pairs(context: RequestContext, tournament: str, body: Swap) -> Listing[PairView]:
    """Swap two pairs that have not begun (organiser)"""
    return pairs.swap_pairs(context, tournament, body)
