"""The server's signed commitment to a secret."""

from marshmallow import Schema, fields

from mus.schemas.rules import about


class CommitmentSchema(Schema):
    stream = fields.String(required=True, metadata=about("The match or the tournament."))
    number = fields.Integer(
        required=True, metadata=about("Which of a tournament's seeds, from 1. For a match, 0.")
    )
    commitment = fields.String(required=True, metadata=about("The SHA-256 of the secret."))
    key_id = fields.String(required=True)
    signature = fields.String(required=True)
