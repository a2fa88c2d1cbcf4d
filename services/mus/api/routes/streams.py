"""Routes for live streams."""

from flask import Response

from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.displays import live
from mus.http.responses import event_stream
from mus.schemas.frames import TableFrameSchema, TournamentFrameSchema
from mus.schemas.match import MatchSchema

route = Routes(
    "streams",
    "Server-Sent Events: the whole state at once, and again at each change."
    " A reply's schema is that of the JSON in each `data:` line",
)

EVENTS = "text/event-stream"


@route("GET /matches/<match>/stream", reply={EVENTS: {"schema": MatchSchema}})
def follow_match(context: RequestContext, match: str) -> Response:
    """Follow a match, as the caller may see it"""
    return event_stream(live.follow_match(context, match))


@route("GET /tournaments/<tournament>/stream", reply={EVENTS: {"schema": TournamentFrameSchema}})
def follow_tournament(context: RequestContext, tournament: str) -> Response:
    """Follow a tournament, with the scores of the matches that are on"""
    return event_stream(live.follow_tournament(context, tournament))


@route(
    "GET /tournaments/<tournament>/tables/<int:table>/stream",
    reply={EVENTS: {"schema": TableFrameSchema}},
)
def follow_table(context: RequestContext, tournament: str, table: int) -> Response:
    """Follow whatever is played at a table"""
    return event_stream(live.follow_table(context, tournament, table))
