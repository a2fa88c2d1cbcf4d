"""Webhooks and their delivery log."""

from marshmallow import Schema, fields, validate

from mus.schemas.fields import Text

EVENTS = (
    "score.changed",
    "game.won",
    "match.settled",
    "result.corrected",
    "match.voided",
    "round.drawn",
    "round.undrawn",
    "tournament.finished",
    "match.scheduled",
    "stage.scheduled",
    "match.called",
)


class NewWebhookSchema(Schema):
    url = Text(2000, required=True, metadata={"description": "http or https."})
    events = fields.List(
        fields.String(validate=validate.OneOf(EVENTS)),
        load_default=lambda: list(EVENTS),
        validate=validate.Length(1, 50),
        metadata={"description": "All of them if left out."},
    )


class WebhookSchema(Schema):
    id = fields.String(required=True)
    url = fields.String(required=True)
    events = fields.List(fields.String(), required=True)
    status = fields.String(
        required=True,
        validate=validate.OneOf(("active", "gone", "removed")),
        metadata={"description": "`gone` once the receiver answers 410, until it takes a ping."},
    )
    failures = fields.Integer(required=True, metadata={"description": "Failed attempts in a row."})
    created_at = fields.DateTime(required=True)
    secret = fields.String(
        required=True, allow_none=True, metadata={"description": "Verifies the signatures."}
    )


class AttemptSchema(Schema):
    at = fields.DateTime(required=True)
    status = fields.Integer(
        required=True, allow_none=True, metadata={"description": "The receiver's HTTP status."}
    )
    error = fields.String(
        required=True, allow_none=True, metadata={"description": "Why there was no answer."}
    )
    milliseconds = fields.Integer(required=True)


class DeliverySchema(Schema):
    id = fields.String(required=True, metadata={"description": "Sent as `webhook-id`."})
    type = fields.String(required=True)
    at = fields.DateTime(required=True)
    status = fields.String(
        required=True, validate=validate.OneOf(("pending", "delivered", "failed"))
    )
    due_at = fields.DateTime(required=True, allow_none=True)
    attempts = fields.List(fields.Nested(AttemptSchema), required=True)


class DeliveryWithPayloadSchema(DeliverySchema):
    payload = fields.Dict(required=True, metadata={"description": "The body, as it is sent now."})
