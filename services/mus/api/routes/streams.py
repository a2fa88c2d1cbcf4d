"""Routes for live streams."""

from flask import Response

from mus.api.operations import TEXT
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.displays import live
from mus.http.responses import event_stream
from mus.rules.text import Json

route = Routes(
    "streams",
    "Server-Sent Events: the whole state at once, and again at each change."
    " A reply's `x-frame` is the schema of the JSON in each `data:` line",
)


def _frames(component: str) -> Json:
    """Describe a stream. Its body is text, and OpenAPI 3.1 has no word for one event's schema."""
    return {"text/event-stream": TEXT | {"x-frame": {"$ref": f"#/components/schemas/{component}"}}}


@route("GET /matches/<match>/stream", reply=_frames("Match"))
def follow_match(context: RequestContext, match: str) -> Response:
    """Follow a match, as the caller may see it"""
    return event_stream(live.follow_match(context, match))


@route("GET /tournaments/<tournament>/stream", reply=_frames("TournamentFrame"))
def follow_tournament(context: RequestContext, tournament: str) -> Response:
    """Follow a tournament, with the scores of the matches that are on"""
    return event_stream(live.follow_tournament(context, tournament))


@route("GET /tournaments/<tournament>/tables/<int:table>/stream", reply=_frames("TableFrame"))
def follow_table(context: RequestContext, tournament: str, table: int) -> Response:
    """Follow whatever is played at a table"""
    return event_stream(live.follow_table(context, tournament, table))
