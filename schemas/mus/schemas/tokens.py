"""Tokens: nobody has an account, only a secret link."""

from marshmallow import Schema, fields, validate

from mus.schemas.audit import ActorSchema
from mus.schemas.fields import Id, Text, Whole
from mus.schemas.queries import Query
from mus.schemas.rules import about


class NewTokenSchema(Schema):
    role = fields.String(
        required=True, validate=validate.OneOf(("organiser", "scorer", "table", "pair", "viewer"))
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
    made_by = fields.Nested(ActorSchema, required=True)
    made_at = fields.DateTime(required=True)
    revoked_by = fields.Nested(
        ActorSchema,
        required=True,
        allow_none=True,
        metadata=about("Also null if release 1.0.0 revoked it."),
    )
    revoked_at = fields.DateTime(required=True, allow_none=True)


class RevocationQuery(Query):
    cascade = fields.Boolean(
        load_default=False,
        metadata=about("Also revoke the tokens made with it, those made with them, and so on."),
    )


class RevokedTokenSchema(TokenSchema):
    also_revoked = fields.List(
        fields.String(), required=True, metadata=about("The ids of those that `cascade` revoked.")
    )


class SeatClaimSchema(Schema):
    entropy = fields.String(
        validate=validate.Length(max=256),
        metadata={"description": "Any text. Its SHA-256 goes into each shuffle."},
    )
    commitment = fields.String(
        validate=validate.Length(equal=64),
        metadata={"description": "The one that you saw. If the match has another, 409."},
    )


class SeatTokenSchema(Schema):
    seat = fields.Integer(required=True)
    token = fields.String(required=True)
