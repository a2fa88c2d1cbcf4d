"""Fields that document a reply. Each is always sent, unless it is marked otherwise."""

from typing import Any

from marshmallow import Schema, fields, validate

from mus.schemas.rules import about


def always(description: str, null: bool) -> dict[str, Any]:
    metadata = about(description) if description else {}
    return {"required": True, "allow_none": null, "metadata": metadata}


def text(description: str = "", *, null: bool = False) -> fields.String:
    return fields.String(**always(description, null))


def number(description: str = "", *, null: bool = False) -> fields.Integer:
    return fields.Integer(**always(description, null))


def flag(description: str = "") -> fields.Boolean:
    return fields.Boolean(**always(description, False))


def one_of(*choices: str, description: str = "") -> fields.String:
    return fields.String(validate=validate.OneOf(choices), **always(description, False))


def list_of(item: fields.Field[Any], description: str = "", *, null: bool = False) -> Any:
    return fields.List(item, **always(description, null))


def or_left_out(field: Any, default: object) -> Any:
    """Mark a field that is sent only if it differs from its default."""
    field.required, field.allow_none = False, False
    field.metadata = {**field.metadata, **({} if default is None else {"default": default})}
    return field


def many(item: type[Schema], description: str = "") -> Any:
    return list_of(fields.Nested(item), description)


def numbers(description: str = "", *, null: bool = False) -> Any:
    return list_of(fields.Integer(), description, null=null)
