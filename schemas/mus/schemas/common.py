"""Replies that all routes share."""

from functools import cache
from typing import Any

from marshmallow import INCLUDE, Schema, fields


class ProblemSchema(Schema):
    """A refusal. The values that `detail` names are members too."""

    class Meta:
        unknown = INCLUDE

    status = fields.Integer(required=True)
    title = fields.String(required=True)
    code = fields.String(required=True, metadata={"description": "Stable: test for this."})
    detail = fields.String(required=True, metadata={"description": "The cause, for a person."})


@cache
def page_of(item: type[Schema]) -> type[Schema]:
    members: dict[str, Any] = {
        "items": fields.List(fields.Nested(item), required=True),
        "next": fields.String(required=True, allow_none=True),
    }
    return type(item.__name__.removesuffix("Schema") + "PageSchema", (Schema,), members)
