"""Tokens: nobody has an account, only a secret link."""

from marshmallow import Schema, fields, validate

from mus.schemas.fields import Id, Text, Whole


class NewTokenSchema(Schema):
    role = fields.String(
        required=True, validate=validate.OneOf(("organiser", "table", "pair", "viewer"))
    )
    label = Text(metadata={"description": "Who holds it; the audit shows this beside their acts."})
    table = Whole(1, 10_000, metadata={"description": "For role `table`: its number."})
    pair = Id(metadata={"description": "For role `pair`."})


class TokenSchema(Schema):
    id = fields.String(required=True, metadata={"description": "What events name as `actor`."})
    role = fields.String(required=True)
    label = fields.String(required=True, allow_none=True)
    table = fields.Integer(required=True, allow_none=True)
    pair = fields.String(required=True, allow_none=True)
    revoked = fields.Boolean(required=True)
    token = fields.String(
        required=True, allow_none=True, metadata={"description": "Null once it is revoked."}
    )


class SeatClaimSchema(Schema):
    entropy = fields.String(
        validate=validate.Length(max=256),
        metadata={"description": "Any text. Its SHA-256 goes into each shuffle."},
    )


class SeatTokenSchema(Schema):
    seat = fields.Integer(required=True)
    token = fields.String(required=True)
