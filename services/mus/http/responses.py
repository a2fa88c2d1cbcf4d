"""Make the responses that are not JSON or HTML: event streams and downloads."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from flask import Response, request
from werkzeug.wsgi import FileWrapper

from mus.app.displays.fanout.follower import Follower
from mus.app.history.export import Export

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


def download(body: Iterable[bytes] | bytes, content_type: str, filename: str) -> Response:
    """Serve a file to save. `filename` is made of ids, never of what users typed."""
    disposition = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(body, content_type=content_type, headers=disposition)


def export_download(export: Export, name: str) -> Response:
    response = download(FileWrapper(export.file, 2**16), JSON_LINES, f"{name}.jsonl")
    response.content_length = export.size
    response.set_etag(export.digest[:32])
    response.headers["Cache-Control"] = "no-store"
    return response


def _hang_up(connection: socket.socket) -> None:
    # Through a copy: the stuck write then fails as if the reader had left, which is not logged.
    with suppress(OSError), connection.dup() as handle:
        handle.shutdown(socket.SHUT_RDWR)
