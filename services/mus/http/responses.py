"""Make the responses that are not JSON or HTML: event streams and downloads."""

import socket
from contextlib import suppress
from functools import partial

from flask import Response, request

from mus.app.core.shared_work import SharedFile
from mus.app.displays.fanout.follower import Follower

JSON_LINES = "application/x-ndjson"
# Left alone, the kernel would keep megabytes of stale scores for a reader that has stopped.
SEND_BUFFER_BYTES = 32 * 1024

_STREAM_HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "X-Accel-Buffering": "no",
}


def event_stream(follower: Follower) -> Response:
    """Serve Server-Sent Events, on a connection that can be cut if its reader stalls."""
    if connection := request.environ.get("gunicorn.socket"):
        follower.hang_up = partial(_hang_up, connection)
        with suppress(OSError):
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    return Response(follower, headers=_STREAM_HEADERS)


def file_reply(body: SharedFile | bytes, content_type: str) -> Response:
    """Serve a shared file a block at a time, so that a slow reader holds no copy in memory."""
    if isinstance(body, bytes):
        return Response(body, content_type=content_type)
    response = Response(iter(body), content_type=content_type)
    response.content_length = body.size
    response.set_etag(body.digest[:32])
    return response


def download(body: SharedFile | bytes, content_type: str, filename: str) -> Response:
    """Serve a file to save. `filename` is made of ids, never of what users typed."""
    response = file_reply(body, content_type)
    response.headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response


def export_download(export: SharedFile, name: str) -> Response:
    response = download(export, JSON_LINES, f"{name}.jsonl")
    response.headers["Cache-Control"] = "no-store"
    return response


def _hang_up(connection: socket.socket) -> None:
    # Through a copy: the stuck write then fails as if the reader had left, which is not logged.
    with suppress(OSError), connection.dup() as handle:
        handle.shutdown(socket.SHUT_RDWR)
