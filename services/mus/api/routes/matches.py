"""Routes for playing and reading a match."""

from typing import Any

from flask import Response

from mus.analysis.match_analysis import MatchAnalysis
from mus.api.incoming import json_body, uploaded_bytes
from mus.api.operations import TEXT
from mus.api.queries import AsOf
from mus.api.replies import flattened
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.app.matches import analysis, friendlies, moves, queries, records, reopening, results, seats
from mus.app.matches.corrections import Correction
from mus.app.matches.queries import ServedMatch
from mus.app.matches.requests import CommandRequest, NewFriendly, ResultRequest, SeatClaim
from mus.app.tournaments.calendar import placing
from mus.app.tournaments.requests import (
    Placement,
)
from mus.rules.refusal import Refusal, TooLarge
from mus.rules.text import Json
from mus.schemas.analysis import MatchAnalysisSchema
from mus.schemas.calendar import PlacedMatchSchema
from mus.schemas.commands import CommandSchema, ResultSchema
from mus.schemas.common import page_of
from mus.schemas.created import CreatedFriendlySchema, NewFriendlySchema, ReopenedMatchSchema
from mus.schemas.loading import load
from mus.schemas.match import MatchEventSchema, MatchSchema
from mus.schemas.queries import MomentQuery, PageQuery
from mus.schemas.tokens import SeatClaimSchema, SeatTokenSchema
from mus.schemas.tournament import PlacementSchema, ReopeningSchema

route = Routes("matches", "Playing and reading a match")

MAX_COMMANDS = 5000

_BATCH = {"type": "array", "items": CommandSchema, "minItems": 1, "maxItems": MAX_COMMANDS}
_COMMANDS = {"application/json": {"schema": {"oneOf": [CommandSchema, _BATCH]}}}


@route("POST /matches", body=NewFriendlySchema, reply=CreatedFriendlySchema, status=201)
def create_friendly(context: RequestContext, body: NewFriendly) -> friendlies.CreatedFriendly:
    """Create a match outside any tournament (admin)"""
    return friendlies.create_friendly(context, body)


@route("GET /matches/<match>", query=MomentQuery, reply=MatchSchema)
def get_match(context: RequestContext, match: str, query: AsOf) -> ServedMatch:
    """Read a match, as the caller may see it"""
    return queries.get_match(context, match, query.at)


@route("PATCH /matches/<match>", body=PlacementSchema, reply=PlacedMatchSchema)
def place_match(context: RequestContext, match: str, body: Placement) -> ServedMatch:
    """Call a match to a table, give it a date, or book a table for that date (organiser)"""
    return placing.place_fixture(context, match, body)


@route("POST /matches/<match>/commands", body=_COMMANDS, reply=MatchSchema)
def play(context: RequestContext, match: str) -> ServedMatch:
    """Apply one command, or an array of them all or nothing (table or seat)"""
    return moves.play(context, match, _commands(json_body()))


@route("PUT /matches/<match>/result", body=ResultSchema, reply=MatchSchema)
def put_result(context: RequestContext, match: str, body: ResultRequest) -> ServedMatch:
    """Enter a result (table), report or confirm one (pair), or correct one (organiser)"""
    return results.put_result(context, match, body)


@route("POST /matches/<match>/reopen", body=ReopeningSchema, reply=ReopenedMatchSchema)
def reopen_match(context: RequestContext, match: str, body: Correction) -> ServedMatch:
    """Take back the result or the latest ruling, and give the match to be played (organiser)"""
    return reopening.reopen_match(context, match, body)


@route(
    "POST /matches/<match>/seats/<int(max=3):seat>",
    body=SeatClaimSchema,
    reply=SeatTokenSchema,
    status=201,
)
def claim_seat(context: RequestContext, match: str, seat: int, body: SeatClaim) -> seats.SeatToken:
    """Claim a free seat of a dealt match (its pair, or the table)"""
    return seats.claim_seat(context, match, seat, body)


@route("DELETE /matches/<match>/seats/<int(max=3):seat>", reply=MatchSchema)
def reopen_seat(context: RequestContext, match: str, seat: int) -> ServedMatch:
    """Free a seat and revoke its token (organiser; before the first deal, the seat itself)"""
    return seats.free_seat(context, match, seat)


@route("GET /matches/<match>/events", query=PageQuery, reply=page_of(MatchEventSchema))
def list_match_events(context: RequestContext, match: str, query: Page) -> Listing[Json]:
    """Read a match's history, as the caller may see it"""
    listed = queries.list_events(context, match, query)
    return Listing([flattened(event, "fields") for event in listed.items], listed.next)


@route("GET /matches/<match>/analysis", reply=MatchAnalysisSchema)
def get_analysis(context: RequestContext, match: str) -> MatchAnalysis:
    """Read how a settled match went: its chance deal by deal, and luck told from play"""
    return analysis.get_analysis(context, match)


@route("GET /matches/<match>/record", reply={"text/plain": TEXT})
def get_record(context: RequestContext, match: str) -> Response:
    """Read a match as a text record"""
    return Response(records.get_record(context, match), content_type="text/plain; charset=utf-8")


@route("PUT /matches/<match>/record", body={"text/plain": TEXT}, reply=MatchSchema)
def upload_record(context: RequestContext, match: str) -> ServedMatch:
    """Play a text record onto a match not yet begun (table; with rulings, organiser)"""
    return records.upload_record(context, match, uploaded_bytes()).match


def _commands(body: Any) -> list[CommandRequest]:
    if not isinstance(body, list):
        return [CommandRequest.of(load(CommandSchema, body))]
    if not body:
        raise Refusal("invalid", "the array holds no command")
    if len(body) > MAX_COMMANDS:
        raise TooLarge("too_many_commands", "send at most {most} commands", most=MAX_COMMANDS)
    return [
        CommandRequest.of(load(CommandSchema, command, f"[{place}]"))
        for place, command in enumerate(body)
    ]
