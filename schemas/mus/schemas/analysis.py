"""The analysis of a settled match."""

from typing import get_args

from marshmallow import Schema, fields, validate

from mus.analysis.bets import BETTING_CALLS
from mus.analysis.stretches import Judged, StretchKind
from mus.rules.terms import ROUNDS
from mus.schemas.rules import about


def _figure(description: str) -> fields.Float:
    return fields.Float(required=True, allow_none=True, metadata=about(description))


class BetOddsSchema(Schema):
    seat = fields.Integer(required=True)
    round = fields.String(required=True, validate=validate.OneOf(ROUNDS))
    call = fields.String(required=True, validate=validate.OneOf(BETTING_CALLS))
    odds = _figure("That the hand beats both opponents', given what had been declared.")


class _ChancesSchema(Schema):
    game = fields.Integer(required=True, metadata=about("From 1, over the whole match."))
    chance_before = fields.Float(required=True)
    chance_after = fields.Float(required=True)


class DealAnalysisSchema(_ChancesSchema):
    deal = fields.Integer(required=True, metadata=about("From 1, over the whole match."))
    luck = _figure("What its cards added to the chance. Null if they were not judged.")
    judged = fields.String(required=True, validate=validate.OneOf(get_args(Judged)))
    bets = fields.List(
        fields.Nested(BetOddsSchema),
        required=True,
        metadata=about("Each bet and answer, in order."),
    )


class SwingSchema(_ChancesSchema):
    kind = fields.String(
        required=True,
        validate=validate.OneOf(get_args(StretchKind)),
        metadata=about("A `tally` is one side's run of stones; a `ruling` came between deals."),
    )
    deal = fields.Integer(required=True, allow_none=True)
    stones = fields.List(fields.Integer(), required=True, metadata=about("At its end."))
    ordago = fields.Boolean(required=True, metadata=about("An accepted órdago ended it."))


class VerdictSchema(Schema):
    """Each is a side, or null if neither stood out."""

    had_the_cards = fields.Integer(required=True, allow_none=True)
    played_better = fields.Integer(required=True, allow_none=True)


class MatchAnalysisSchema(Schema):
    """All for side 0. The models were fitted on bots' play, and are untested on people's."""

    luck = _figure("What the deals and draws gave. Null without the cards.")
    play = _figure("The result, 1 or 0, less `chance_at_start` and `luck`. Null without the cards.")
    deals = fields.List(fields.Nested(DealAnalysisSchema), required=True)
    chance_at_start = _figure("Null if both sides were absent.")
    swings = fields.List(
        fields.Nested(SwingSchema),
        required=True,
        metadata=about("All that moved the chance, from the start to the result."),
    )
    turning_points = fields.List(
        fields.Integer(), required=True, metadata=about("Up to three places in `swings`, from 0.")
    )
    verdict = fields.Nested(
        VerdictSchema,
        required=True,
        allow_none=True,
        metadata=about("Null if too much of the match was not judged."),
    )
