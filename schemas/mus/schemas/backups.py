"""The list of automatic backups."""

from marshmallow import Schema, fields, validate

from mus.schemas.rules import about
from mus.store.backups import KEPT


class BackupSchema(Schema):
    name = fields.String(required=True)
    made_at = fields.DateTime(required=True)
    occasion = fields.String(required=True, validate=validate.OneOf(list(KEPT)))
    size = fields.Integer(required=True, metadata=about("In bytes."))
    folders = fields.List(fields.String(), required=True, metadata=about("Those with a copy."))
    holds_erased = fields.Boolean(
        required=True, metadata=about("Whether it holds a text erased since, or cannot be read.")
    )


class BackupListSchema(Schema):
    every_minutes = fields.Integer(
        required=True, allow_none=True, metadata=about("Null if the server makes none by itself.")
    )
    folder = fields.String(required=True)
    second_folder = fields.String(required=True, allow_none=True)
    second_folder_missing = fields.Boolean(required=True, metadata=about("As when a stick is out."))
    trouble = fields.String(
        required=True, allow_none=True, metadata=about("Why the last try failed.")
    )
    items = fields.List(fields.Nested(BackupSchema), required=True, metadata=about("Newest first."))
