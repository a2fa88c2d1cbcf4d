"""Mirrors, and the sending of a tournament to one."""

from marshmallow import Schema, fields, validate

from mus.schemas.fields import Text
from mus.schemas.rules import about


class MirrorOriginSchema(Schema):
    key_id = fields.String(required=True, metadata=about("Of the key that signed the history."))
    as_of = fields.DateTime(required=True, metadata=about("When the latest news arrived."))


class SignedHeadSchema(Schema):
    version = fields.Integer(required=True)
    hash = fields.String(required=True)
    export_digest = fields.String(required=True)
    export_signature = fields.String(required=True)


class RewriteSchema(Schema):
    refused_at = fields.DateTime(required=True)
    public_key = fields.String(required=True)
    stream = fields.String(required=True)
    departs_at = fields.Integer(required=True, metadata=about("The first version that differs."))
    held = fields.Nested(SignedHeadSchema, required=True)
    offered = fields.Nested(SignedHeadSchema, required=True)


class DeletedMirrorSchema(Schema):
    id = fields.String(required=True)


class MirrorSchema(MirrorOriginSchema):
    id = fields.String(required=True, metadata=about("The tournament's own."))
    public_key = fields.String(required=True)
    rewrites = fields.List(fields.Nested(RewriteSchema), required=True)


class DestinationSchema(Schema):
    url = Text(2000, required=True, metadata=about("The other server's address."))
    token = Text(500, required=True, metadata=about("A secretary's or the admin's, from there."))


class PublicationSchema(Schema):
    status = fields.String(
        required=True, validate=validate.OneOf(("off", "awaits_draw", "waiting", "failing", "sent"))
    )
    url = fields.String(required=True, allow_none=True)
    sent_at = fields.DateTime(required=True, allow_none=True)
    next_try_at = fields.DateTime(required=True, allow_none=True)
    trouble = fields.String(required=True, allow_none=True, metadata=about("Why the try failed."))
    detail = fields.String(required=True, allow_none=True)
