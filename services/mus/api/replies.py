"""Turn what a use case returns into an HTTP reply."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

import msgspec
from flask import Response, request
from werkzeug.http import parse_etags

from mus.rules.text import Json

Reply = msgspec.Struct | Json | bytes | Response
"""A view, JSON that is already encoded, or a reply of any other kind."""


def respond(reply: Reply, status: int) -> Response:
    if not isinstance(reply, Response):
        body = reply if isinstance(reply, bytes) else msgspec.json.encode(reply)
        reply = Response(body, status, content_type="application/json")
    return tagged(reply) if request.method in ("GET", "HEAD") else reply


def flattened(view: msgspec.Struct, inner: str) -> Json:
    """The view's fields, with those of its dict `inner` among them, as events are served."""
    outer = msgspec.structs.asdict(view)
    own: Json = outer.pop(inner)
    return outer | {key: value for key, value in own.items() if key not in outer}


def json_chunks(view: msgspec.Struct, field: str, items: Iterable[object]) -> Iterator[bytes]:
    """Encode a view with these items as its list `field`, one item at a time."""
    gap = b"\0"  # JSON escapes this byte, so no text can be taken for it.
    outer = msgspec.structs.asdict(view) | {field: [msgspec.Raw(gap)]}
    before, _, after = msgspec.json.encode(outer).partition(gap)
    yield before
    for place, item in enumerate(items):
        yield b"," * bool(place) + msgspec.json.encode(item)
    yield after


def tagged(response: Response) -> Response:
    """Add an ETag, and answer 304 if it matches. Made from the body, it leaks nothing."""
    if "ETag" not in response.headers:
        if response.is_streamed:
            return response
        response.set_etag(sha256(response.get_data()).hexdigest()[:32])
    response.headers["Cache-Control"] = "private, no-cache"
    known = request.environ.get("HTTP_IF_NONE_MATCH")
    if known and parse_etags(known).contains_weak(response.headers["ETag"].strip('"')):
        response.status_code = 304
    return response
