"""Associations: clubs, bars and federations."""

from marshmallow import Schema, fields

from mus.schemas.fields import Flag, Text
from mus.schemas.rules import about


class AssociationNameSchema(Schema):
    name = Text(required=True)


class NewAssociationSchema(AssociationNameSchema):
    take_in = Flag(metadata=about("Take in every tournament that has no association (false)."))


class AssociationSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)


class CreatedAssociationSchema(AssociationSchema):
    secretary_token = fields.String(
        required=True, metadata=about("Creates and organises this association's tournaments.")
    )


class HeldTournamentSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    day = fields.Date(required=True)
    private = fields.Boolean(required=True)
    finished = fields.Boolean(required=True)
    verified = fields.Boolean(required=True, metadata=about("False if it has no history to check."))


class SecretaryTokenSchema(Schema):
    id = fields.String(required=True, metadata=about("What events name as `actor`."))
    token = fields.String(required=True, allow_none=True, metadata=about("Null once revoked."))
    revoked = fields.Boolean(required=True)
    made_at = fields.DateTime(required=True)
