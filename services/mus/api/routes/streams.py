import socket
from contextlib import suppress
from functools import partial

from flask import Response, request

from mus.api.operations import TEXT
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.displays import live
from mus.app.displays.fanout.follower import Follower

route = Routes("streams", "Server-Sent Events: the whole state at once, and again at each change")

EVENTS = {"text/event-stream": TEXT}
# Left alone, the kernel would keep megabytes of stale scores for a reader that has stopped.
SEND_BUFFER_BYTES = 32 * 1024


@route("GET /matches/<match>/stream", reply=EVENTS)
def follow_match(context: RequestContext, match: str) -> Response:
    """Follow a match, as the caller may see it"""
    return Response(live.follow_match(context, match), headers=live.STREAM_HEADERS)


@route("GET /tournaments/<tournament>/stream", reply=EVENTS)
def follow_tournament(context: RequestContext, tournament: str) -> Response:
    """Follow a tournament, with the scores of the matches that are on"""
    return Response(live.follow_tournament(context, tournament), headers=live.STREAM_HEADERS)


@route("GET /tournaments/<tournament>/tables/<int:table>/stream", reply=EVENTS)
def follow_table(context: RequestContext, tournament: str, table: int) -> Response:
    """Follow whatever is played at a table"""
    return Response(live.follow_table(context, tournament, table), headers=live.STREAM_HEADERS)


@route.blueprint.after_app_request  # type: ignore[untyped-decorator]
def _let_slow_readers_be_dropped(response: Response) -> Response:
    """For every stream of the application, those of the pages too."""
    connection = request.environ.get("gunicorn.socket")
    if isinstance(response.response, Follower) and connection:
        response.response.hang_up = partial(_hang_up, connection)
        with suppress(OSError):
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    return response


def _hang_up(connection: socket.socket) -> None:
    # Through a copy: the stuck write then fails as if the reader had left, which is not logged.
    with suppress(OSError), connection.dup() as handle:
        handle.shutdown(socket.SHUT_RDWR)
