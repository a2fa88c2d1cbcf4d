"""Validation that ends in a refusal, the same for the API and the pages."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec
from marshmallow import Schema, ValidationError

from mus.rules.refusal import Refusal
from mus.rules.text import Json

T = TypeVar("T")

MOST_CAUSES = 5


@cache
def _instance(schema: type[Schema]) -> Schema:
    return schema()


def load(schema: type[Schema], data: Any, where: str = "") -> Json:
    try:
        loaded: Json = _instance(schema).load(_without_idle_nulls(_instance(schema), data))
    except ValidationError as error:
        causes = list(_causes(error.messages, where))[:MOST_CAUSES]
        raise Refusal("invalid", "not valid: {causes}", causes=" ".join(causes)) from error
    return loaded


def load_as(kind: type[T], schema: type[Schema], data: Any, where: str = "") -> T:
    """Validate `data` against the schema, and give it as the struct that a use case takes."""
    return msgspec.convert(load(schema, data, where), kind)


def _without_idle_nulls(schema: Schema, data: Any) -> Any:
    """Many clients send null for what they leave out. Where null means "clear", it stays."""
    if not isinstance(data, dict) or None not in data.values():
        return data
    optional = {key for key, f in schema.fields.items() if not (f.required or f.allow_none)}
    return {key: value for key, value in data.items() if value is not None or key not in optional}


def _causes(messages: Any, where: str) -> Iterator[str]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _causes(inner, _inside(where, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _causes(inner, where)
    else:
        yield f"{where or 'the body'}: {messages}"


def _inside(where: str, key: str | int) -> str:
    if isinstance(key, int):
        return f"{where}[{key}]"
    return where if key == "_schema" else f"{where}.{key[:40]}".removeprefix(".")
