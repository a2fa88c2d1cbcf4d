"""Draws: what is sent, and what is answered."""

from typing import get_args

from marshmallow import Schema, fields, validate

from mus.schemas.commitments import CommitmentSchema
from mus.schemas.fields import Id, Whole
from mus.schemas.rules import about
from mus.schemas.tournament_replies import TournamentSchema
from mus.tournament import limits
from mus.tournament.hand import ByeRule, DrawShape
from mus.tournament.seeds import MAX_CALLED_NUMBER
from mus.tournament.views.draw_warnings import DrawWarningCode

_SOME = validate.Length(1, limits.MAX_PAIRS)
_BYE = "Whether byes go to the first balls out (the default) or the last."


class HandDrawSchema(Schema):
    """Give one of the two, or neither for a draw by lot."""

    pairings = fields.List(
        fields.List(Id(allow_none=True), validate=validate.Length(equal=2)),
        validate=_SOME,
        metadata=about("Two pairs' ids each, or one and null for a bye; a bracket's from the top."),
    )
    groups = fields.List(
        fields.List(Id(), validate=_SOME),
        validate=_SOME,
        metadata=about("round_robin: the ids of each group's pairs."),
    )


class DrawRequestSchema(HandDrawSchema):
    """Give `pairings` or `groups` for a draw by hand, and neither for one by lot."""

    called_number = Whole(
        0,
        MAX_CALLED_NUMBER,
        metadata=about("Called out in the hall, and mixed into a first draw's or a redraw's seed."),
    )


class RevealedSeedSchema(Schema):
    commitment = fields.String(required=True, metadata=about("The SHA-256 of the secret."))
    secret = fields.String(required=True)
    called_number = fields.Integer(required=True, allow_none=True)
    seed = fields.String(required=True, metadata=about("The secret, with any number mixed in."))


class SeedsSchema(Schema):
    next = fields.Nested(
        CommitmentSchema,
        required=True,
        allow_none=True,
        metadata=about("Null unless the first draw or a redraw is awaited."),
    )
    revealed = fields.List(
        fields.Nested(RevealedSeedSchema), required=True, metadata=about("Oldest first.")
    )


class NewHatSchema(Schema):
    stage = Whole(1, limits.MAX_STAGES, metadata=about("By default the first whose draw is due."))
    bye = fields.String(validate=validate.OneOf(get_args(ByeRule)), metadata=about(_BYE))


class DrawWarningSchema(Schema):
    code = fields.String(required=True, validate=validate.OneOf(get_args(DrawWarningCode)))
    detail = fields.String(required=True)
    pairs = fields.List(fields.String(), required=True)
    names = fields.List(fields.String(), required=True)


class DrawnTournamentSchema(TournamentSchema):
    warnings = fields.List(
        fields.Nested(DrawWarningSchema), required=True, metadata=about("Of a draw by hand.")
    )


class BallSchema(Schema):
    pair = fields.String(required=True)
    number = fields.Integer(required=True, metadata=about("Its place in the order of entry."))
    name = fields.String(required=True)


class HatRowSchema(Schema):
    places = fields.List(
        fields.Nested(BallSchema, allow_none=True),
        required=True,
        metadata=about("Null is still to be drawn."),
    )
    bye = fields.Boolean(required=True)
    group = fields.Integer(required=True, allow_none=True, metadata=about("Its group or tier."))


class HatSchema(Schema):
    stage = fields.Integer(required=True)
    round = fields.Integer(required=True, allow_none=True, metadata=about("Null for a new stage."))
    shape = fields.String(required=True, validate=validate.OneOf(get_args(DrawShape)))
    bye = fields.String(required=True, validate=validate.OneOf(get_args(ByeRule)))
    out = fields.List(fields.Nested(BallSchema), required=True, metadata=about("In order."))
    left = fields.List(fields.Nested(BallSchema), required=True)
    rows = fields.List(
        fields.Nested(HatRowSchema), required=True, metadata=about("The pairings or groups so far.")
    )
    warnings = fields.List(fields.Nested(DrawWarningSchema), required=True)
    draw = fields.Nested(
        HandDrawSchema,
        required=True,
        allow_none=True,
        metadata=about("Once the hat is empty: the body for start or advance that confirms it."),
    )
