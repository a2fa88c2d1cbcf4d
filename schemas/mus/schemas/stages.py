"""A stage of a tournament. Which options go with which format is the decider's to check."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from mus.schemas.clocks import LatenessSchema
from mus.schemas.fields import Flag, OneOrList, Text, Whole
from mus.schemas.rules import RulesSchema, about
from mus.tournament import limits
from mus.tournament.formats import FORMATS
from mus.tournament.round_clock import MAX_MINUTES
from mus.tournament.scoring import MAX_POINTS, TieRule
from mus.tournament.standings.tiebreaks import MEASURES, TIEBREAKS

MAX_STAGE_NAME = 60

_GROUP_SIZES = fields.List(
    Whole(2, limits.MAX_PAIRS), validate=validate.Length(1, limits.MAX_GROUPS)
)


_GROUPS = {
    "description": "round_robin: how many groups (1), or the size of each.",
    "oneOf": [
        {"type": "integer", "minimum": 1, "maximum": limits.MAX_GROUPS},
        {
            "type": "array",
            "items": {"type": "integer", "minimum": 2, "maximum": limits.MAX_PAIRS},
            "minItems": 1,
            "maxItems": limits.MAX_GROUPS,
        },
    ],
}


class SourceSchema(Schema):
    stage = Whole(
        1, limits.MAX_STAGES, metadata=about("An earlier stage; by default the one before.")
    )
    take = fields.String(
        validate=validate.OneOf(["qualifiers", "rest"]),
        metadata=about(
            "Its qualifiers, or the rest: of a knockout, those who lost their first match."
        ),
    )
    places = fields.List(
        Whole(1, limits.MAX_PAIRS),
        validate=validate.Length(2, 2),
        metadata=about("In place of `take`: the first and the last place, in each group."),
    )
    group = Whole(
        1, limits.MAX_GROUPS, metadata=about("In place of `take`: that group, or its `places`.")
    )
    until_round = Whole(
        1,
        limits.MAX_ROUNDS,
        metadata=about("Of the rest of ceros: only those who go out in this round or before."),
    )

    @validates_schema
    def _one_way(self, data: dict[str, Any], **_: Any) -> None:
        if "take" in data and data.keys() & {"places", "group"}:
            raise ValidationError("Give either this, or places or group.", "take")


_SOURCE = {"$ref": "#/components/schemas/Source"}
_SOURCES = {
    "description": "Where a later stage gets its pairs: one source, or a list.",
    "oneOf": [
        _SOURCE,
        {"type": "array", "items": _SOURCE, "minItems": 1, "maxItems": limits.MAX_SOURCES},
    ],
}


class PointsSchema(Schema):
    win = Whole(0, MAX_POINTS, metadata=about("For a match won, a walkover or a Swiss bye (1)."))
    loss = Whole(0, MAX_POINTS, metadata=about("For a match played and lost (0)."))
    game = Whole(0, MAX_POINTS, metadata=about("For each game won (0)."))


class StageSchema(Schema):
    class Meta:
        # `from` is a keyword, so it cannot be declared as the other fields are.
        include = {  # noqa: RUF012
            "from": OneOrList(
                fields.Nested(SourceSchema),
                fields.List(
                    fields.Nested(SourceSchema), validate=validate.Length(1, limits.MAX_SOURCES)
                ),
                metadata=_SOURCES,
            )
        }

    format = fields.String(required=True, validate=validate.OneOf(FORMATS.keys()))
    name = Text(MAX_STAGE_NAME, metadata=about("What pages call it. It can change at any time."))
    carry = Flag(metadata=about("Pairs bring along the wins and losses of their source (false)."))
    rules = fields.Nested(RulesSchema, metadata=about("Laid over the tournament's rules."))
    semifinal_rules = fields.Nested(RulesSchema, metadata=about("Laid over the stage's rules."))
    final_rules = fields.Nested(RulesSchema, metadata=about("Laid over the stage's rules."))
    keep_clubs_apart = Flag(
        metadata=about("Avoid matches between pairs of one club (true in round_robin, else false).")
    )
    minutes = Whole(1, MAX_MINUTES, metadata=about("The time for a match, on the round's clock."))
    lateness = fields.Nested(LatenessSchema, metadata=about("What coming late costs."))
    third_place = Flag(metadata=about("single_elimination: play for third place (false)."))
    reset = Flag(
        metadata=about("double_elimination: replay a final that the unbeaten pair loses (true).")
    )
    groups = OneOrList(Whole(1, limits.MAX_GROUPS), _GROUP_SIZES, metadata=_GROUPS)
    legs = Whole(
        1, limits.MAX_LEGS, metadata=about("round_robin: how often each two pairs meet (1).")
    )
    rounds = Whole(
        1,
        limits.MAX_ROUNDS,
        metadata=about("swiss: how many rounds. round_robin and ceros: stop after this many."),
    )
    lives = Whole(
        1, limits.MAX_LIVES, metadata=about("ceros: a pair is out after this many losses (2).")
    )
    tiers = Whole(1, limits.MAX_TIERS, metadata=about("tiers: how many (2)."))
    cycles = Whole(
        1,
        limits.MAX_CYCLES,
        metadata=about("tiers: how often they play `rounds` rounds (2) and then trade pairs (2)."),
    )
    qualifiers = Whole(
        1,
        limits.MAX_PAIRS,
        metadata=about("How many go on, from each group. single_elimination and ceros stop there."),
    )
    qualifiers_total = Whole(
        1,
        limits.MAX_PAIRS,
        metadata=about("round_robin: how many go on, from all groups together."),
    )
    tiebreaks = fields.List(
        fields.String(validate=validate.OneOf(list(TIEBREAKS))),
        validate=validate.Length(max=len(TIEBREAKS)),
        metadata=about("round_robin and swiss: what separates pairs level on wins, in order."),
    )
    rank_by = fields.List(
        fields.String(validate=validate.OneOf(list(MEASURES))),
        validate=validate.Length(1, len(MEASURES)),
        metadata=about("The whole order of measures, in place of wins and then `tiebreaks`."),
    )
    points = fields.Nested(PointsSchema, metadata=about("What the measure `points` counts."))
    ties = fields.String(
        validate=validate.OneOf(get_args(TieRule)),
        metadata=about("round_robin and swiss: what settles a full tie (lots)."),
    )


class Stages(fields.List[Any]):
    def __init__(self, **kwargs: Any) -> None:
        length = validate.Length(1, limits.MAX_STAGES)
        super().__init__(fields.Nested(StageSchema), validate=length, **kwargs)
