"""Associations: clubs, bars and federations."""

from marshmallow import Schema, fields

from mus.schemas.fields import Text
from mus.schemas.rules import about


class AssociationNameSchema(Schema):
    name = Text(required=True)


class AssociationSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)


class CreatedAssociationSchema(AssociationSchema):
    secretary_token = fields.String(
        required=True, metadata=about("Creates and organises this association's tournaments.")
    )
