"""Checks of uploaded exports and receipts."""

from marshmallow import Schema, fields, validate

from mus.schemas.rules import about


class CheckSchema(Schema):
    id = fields.String(required=True, metadata=about("A secret: whoever has it reads the report."))
    status = fields.String(
        required=True,
        validate=validate.OneOf(["queued", "running", "done", "failed"]),
        metadata=about("`done` whatever was found; `failed` if the check could not be finished."),
    )
    ahead = fields.Integer(required=True, metadata=about("How many checks it waits for."))
    report = fields.Dict(
        required=True, allow_none=True, metadata=about("As from `mus verify --json`.")
    )
