"""Validate data against a schema, or refuse it: the same for the API and the pages."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from marshmallow import Schema, ValidationError

from mus.rules.text import Json
from mus.schemas.causes import Invalid, find_causes

T = TypeVar("T")


@cache
def _instance(schema: type[Schema]) -> Schema:
    return schema()


def load(schema: type[Schema], data: Any, where: str = "") -> Json:
    try:
        loaded: Json = _instance(schema).load(_without_idle_nulls(_instance(schema), data))
    except ValidationError as error:
        raise Invalid(find_causes(error, _instance(schema), data, where)) from error
    return loaded


def load_as(kind: type[T], schema: type[Schema], data: Any, where: str = "") -> T:
    """Validate `data` against the schema, and give it as the struct that a use case takes."""
    return msgspec.convert(load(schema, data, where), kind)


def _without_idle_nulls(schema: Schema, data: Any) -> Any:
    """Drop the nulls that clients send for what they leave out. One that means "clear" stays."""
    if not isinstance(data, dict) or None not in data.values():
        return data
    optional = {key for key, f in schema.fields.items() if not (f.required or f.allow_none)}
    return {key: value for key, value in data.items() if value is not None or key not in optional}
