"""Say why data is not valid, as facts from which a sentence can be made in any language."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from marshmallow import Schema, ValidationError, fields
from marshmallow.validate import Validator

from mus.rules.refusal import Refusal
from mus.schemas.fields import OneOrList, RefusalMessage

MOST_CAUSES = 5

Node = Schema | fields.Field[Any] | None
"""What a part of the data was checked against; None for a key that the schema does not have."""


class Cause(NamedTuple):
    path: str
    """Where in the data, as in `stages[0].legs`."""
    field: str
    """The innermost field's name."""
    message: str
    """In English."""
    missing: bool
    constraint: Validator | None
    """What the field's values are held to, if anything."""
    refusal: Refusal | None
    """What the rules said of the value, if it was they that refused it."""


class Invalid(Refusal):
    """The data does not fit its schema."""

    def __init__(self, causes: Sequence[Cause]) -> None:
        told = " ".join(f"{cause.path or 'the body'}: {cause.message}" for cause in causes)
        super().__init__("invalid", "not valid: {causes}", causes=told)
        self.causes = causes


def find_causes(error: ValidationError, schema: Schema, data: Any, where: str) -> list[Cause]:
    """Walk marshmallow's messages, beside the schema and the data that they are about."""
    return list(islice(_walk(error.messages, schema, data, where, ""), MOST_CAUSES))


def _walk(messages: Any, node: Node, value: Any, path: str, field: str) -> Iterator[Cause]:
    if isinstance(node, OneOrList):
        node = node.field_for(value)
    if isinstance(messages, list):
        for message in messages:
            yield from _walk(message, node, value, path, field)
    elif not isinstance(messages, dict):
        refusal = messages.refusal if isinstance(messages, RefusalMessage) else None
        missing = value is None or (value == [] and isinstance(node, fields.List))
        yield Cause(path, field, str(messages), missing, _constraint(node), refusal)
    else:
        for key, inner in messages.items():
            if key == "_schema":
                yield from _walk(inner, None, value, path, field)
                continue
            name = field if isinstance(key, int) else key[:40]
            deeper = f"{path}[{key}]" if isinstance(key, int) else f"{path}.{name}".lstrip(".")
            yield from _walk(inner, _child(node, key), _part(value, key), deeper, name)


def _child(node: Node, key: str | int) -> Node:
    if isinstance(node, fields.List):
        return node.inner
    schema = node.schema if isinstance(node, fields.Nested) else node
    if not isinstance(schema, Schema):
        return None
    return next((f for name, f in schema.fields.items() if (f.data_key or name) == key), None)


def _part(value: Any, key: str | int) -> Any:
    if isinstance(key, int):
        return value[key] if isinstance(value, list | tuple) else value
    return value.get(key) if isinstance(value, Mapping) else value


def _constraint(node: Node) -> Validator | None:
    validators = node.validators if isinstance(node, fields.Field) else ()
    return next((each for each in validators if isinstance(each, Validator)), None)
