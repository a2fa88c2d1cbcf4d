"""Read a form's fields into the body that the API would take. A blank field is left out."""

from typing import Any

import msgspec
from flask import abort, request

from mus.rules.refusal import Refusal
from mus.rules.text import Json
from mus.schemas.loading import load
from mus.schemas.queries import PageQuery


def text(name: str) -> str | None:
    return request.values.get(name, "").strip() or None


def whole(name: str) -> int | None:
    typed = text(name)
    return None if typed is None else as_whole(typed)


def as_whole(typed: str) -> int:
    try:
        return int(typed)
    except ValueError:
        raise Refusal("not_a_number", "“{text}” is not a whole number", text=typed[:40]) from None


def decimal(name: str) -> float | None:
    """Read a number with a decimal point or a decimal comma."""
    if (typed := text(name)) is None:
        return None
    try:
        return float(typed.replace(",", "."))
    except ValueError:
        raise Refusal("not_a_number", "“{text}” is not a number", text=typed[:40]) from None


def json(name: str) -> Any:
    """Decode a field that a page filled with JSON. Its schema has yet to check it."""
    try:
        return msgspec.json.decode(request.form[name])
    except (msgspec.DecodeError, RecursionError):
        abort(400)


def cursor() -> int | None:
    """Read a list's cursor, checked as the API checks it."""
    query = load(PageQuery, given(cursor=text("cursor")))
    return int(query["cursor"]) if "cursor" in query else None


def file_or_text(file_field: str, text_field: str) -> bytes:
    file = request.files.get(file_field)
    return file.read() if file and file.filename else request.form.get(text_field, "").encode()


def ticked(name: str) -> bool:
    return name in request.form


def given(**values: object) -> Json:
    """Make a body of the values that are not None."""
    return {key: value for key, value in values.items() if value is not None}
