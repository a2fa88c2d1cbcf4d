"""Read an HTTP request's context and body."""

import codecs
import re
from typing import Any

import msgspec
from flask import g, request

from mus.app.core.context import RequestContext
from mus.audit.chain import framed
from mus.http.requests import context_of_query_token, current_service
from mus.http.uploads import is_upload
from mus.rules.refusal import Malformed, TooLarge, Unauthenticated

MAX_DEPTH = 32
MAX_VALUES = 100_000

_IDEMPOTENCY_KEY = re.compile(r"[ -~]{1,255}")
_SIGN_OF_A_DRAW = re.compile(rb'\w-p\d|\[\s*\[|pairings|called_number|"groups"\s*:\s*\[(?!\s*\d)')


def current_context() -> RequestContext:
    bearer, in_query = _bearer_token(), request.args.get("token")
    if in_query and not bearer:
        context = context_of_query_token(in_query)
    else:
        context = RequestContext(current_service(), bearer, request_id=g.get("request_id"))
    if request.method not in ("GET", "HEAD") and "Idempotency-Key" in request.headers:
        context.idempotency_key = _idempotency_key()
        body = b"" if is_upload() else request.get_data()
        context.request = framed(f"{request.method} {request.full_path}".encode(), body)
    return context


def json_body() -> Any:
    """Decode the body as JSON, whatever its Content-Type: `curl -d` calls JSON a form."""
    data = request.get_data().removeprefix(codecs.BOM_UTF8)
    try:
        body = msgspec.json.decode(data) if data.strip() else {}
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed("not_json", "the body is not JSON: {cause}", cause=str(error)) from error
    except RecursionError as error:
        raise _too_deep() from error
    # Each value takes two bytes or more, so a short body needs no counting.
    if len(data) > 2 * MAX_DEPTH:
        _check_extent(body)
    return body


def hand_draw_body() -> Any:
    """Decode a body that looks like a draw, however misspelt, and ignore any other.

    Programs that ask for a draw by lot may send anything, as these routes once read no body.
    """
    text = request.get_data().replace(b"\0", b"")  # So that UTF-16 shows its signs too.
    return json_body() if _SIGN_OF_A_DRAW.search(text) else {}


def _check_extent(body: Any) -> None:
    """Refuse a body with too many values: validating costs far more than decoding."""
    level, values = [body], 0
    for _ in range(MAX_DEPTH + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return
        if (values := values + sum(map(len, nested))) > MAX_VALUES:
            raise TooLarge("too_many_values", "a body holds at most {most} values", most=MAX_VALUES)
        level = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
    raise _too_deep()


def _too_deep() -> Malformed:
    return Malformed("too_deep", "the body is nested more than {most} deep", most=MAX_DEPTH)


def _bearer_token() -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthenticated("invalid_token", "send the token as `Authorization: Bearer TOKEN`")
    return token.strip()


def _idempotency_key() -> str:
    key = request.headers["Idempotency-Key"]
    if not _IDEMPOTENCY_KEY.fullmatch(key):
        raise Malformed("invalid_key", "an Idempotency-Key is 1 to 255 printable ASCII characters")
    return key


def uploaded_bytes() -> bytes:
    """The body itself, or the one file of a form such as `curl -F` sends."""
    data = request.get_data()
    if request.mimetype != "multipart/form-data":
        return data
    files = [file for _, file in request.files.items(multi=True)]
    if len(files) != 1:
        raise Malformed("one_file", "send one file, not {count}", count=len(files))
    return bytes(files[0].read())
