"""Ledgers, findings, keys and erasure."""

from marshmallow import INCLUDE, Schema, fields, validate

from mus.audit.findings import KINDS
from mus.schemas.fields import Text
from mus.schemas.rules import about


class KeySchema(Schema):
    algorithm = fields.String(required=True)
    key_id = fields.String(required=True)
    public_key = fields.String(required=True, metadata=about("32 bytes in hex."))


class ReceiptSchema(Schema):
    match = fields.String(required=True, metadata=about("The stream: a match or a tournament."))
    seq = fields.Integer(required=True)
    hash = fields.String(required=True)
    key_id = fields.String(required=True)
    signature = fields.String(required=True)


class StatementSchema(Schema):
    match = fields.String(required=True)
    seq = fields.Integer(required=True)
    hash = fields.String(required=True, metadata=about("That of the receipt which it explains."))
    games = fields.List(fields.Integer(), required=True, metadata=about("In all, by side."))
    stones = fields.List(
        fields.List(fields.Integer()), required=True, metadata=about("Of each game, if known.")
    )
    winner = fields.Integer(required=True, allow_none=True)
    players = fields.List(fields.String(), required=True, metadata=about("Names' refs, by seat."))
    names = fields.List(
        fields.String(allow_none=True),
        required=True,
        metadata=about("Pairs' names' refs, by side."),
    )
    key_id = fields.String(required=True)
    signature = fields.String(required=True)


class ActorSchema(Schema):
    id = fields.String(required=True, metadata=about("The token's id."))
    role = fields.String(required=True)
    label = fields.String(required=True, allow_none=True)
    table = fields.Integer(required=True, allow_none=True)
    pair = fields.String(required=True, allow_none=True)
    seat = fields.Integer(required=True, allow_none=True)


class LedgerEntrySchema(Schema):
    seq = fields.Integer(required=True)
    game = fields.Integer(required=True)
    deal = fields.Integer(required=True, allow_none=True)
    round = fields.String(required=True, allow_none=True)
    reason = fields.String(required=True)
    side = fields.Integer(required=True)
    seat = fields.Integer(required=True, allow_none=True, metadata=about("Whose hand earned it."))
    stones = fields.Integer(required=True)
    due = fields.Integer(required=True, metadata=about("More than `stones` if the game ended."))
    score = fields.List(fields.Integer(), required=True, metadata=about("After the payment."))
    verified = fields.Boolean(required=True, metadata=about("False if nobody recorded the hands."))
    undone = fields.Boolean(required=True)


class _ActSchema(Schema):
    class Meta:
        unknown = INCLUDE

    seq = fields.Integer(required=True)
    at = fields.DateTime(required=True)
    by = fields.Nested(ActorSchema, required=True)


class FindingSchema(_ActSchema):
    kind = fields.String(required=True, metadata=about(f"One of {', '.join(KINDS)}."))


class InterventionSchema(_ActSchema):
    kind = fields.String(required=True, metadata=about("An event's type, or a finding's kind."))
    stream = fields.String(required=True, metadata=about("Whose `seq` that is."))


class MatchAuditSchema(Schema):
    match = fields.String(required=True)
    complete = fields.Boolean(
        required=True, metadata=about("False until the match is settled: signals are left out.")
    )
    ledger = fields.List(fields.Nested(LedgerEntrySchema), required=True)
    findings = fields.List(fields.Nested(FindingSchema), required=True)
    receipts = fields.List(fields.Nested(ReceiptSchema), required=True)
    statements = fields.List(fields.Nested(StatementSchema), required=True)


class TournamentAuditSchema(Schema):
    tournament = fields.String(required=True)
    interventions = fields.List(fields.Nested(InterventionSchema), required=True)
    receipt = fields.Nested(
        ReceiptSchema, required=True, allow_none=True, metadata=about("Null only for a mirror.")
    )


class ErasureSchema(Schema):
    also = fields.List(
        Text(),
        validate=validate.Length(max=20),
        metadata=about("Other spellings to look for in reasons and labels, such as a nickname."),
    )


class ErasedSchema(Schema):
    player = fields.String(required=True)
    erased = fields.Integer(required=True, metadata=about("How many texts."))
    signups = fields.Integer(required=True, metadata=about("How many rows of the entry book."))
    texts = fields.List(fields.String(), required=True, metadata=about("Only in a dry run."))
    backups = fields.List(
        fields.String(),
        required=True,
        metadata=about("The file names of the automatic backups that still hold the name."),
    )
