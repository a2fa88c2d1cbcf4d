"""Requests about a tournament and its pairs. Each loads only the keys that were given."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from mus.schemas.fields import MAX_DESCRIPTION, Flag, Id, Paragraphs, Reason, Text, Whole
from mus.schemas.rules import RulesSchema, about
from mus.schemas.seasons import Weight
from mus.schemas.signup_terms import SignupTermsSchema
from mus.schemas.stages import Stages
from mus.schemas.times import Moment, MomentOrLocalTime, ZoneName
from mus.tournament import limits

_TWO = validate.Length(equal=2)
_MAX_SEED = 1_000_000


class _SettingsSchema(Schema):
    name = Text()
    stages = Stages(metadata=about("In order of play; by default one single elimination."))
    rules = fields.Nested(RulesSchema)
    tables = Whole(
        0, limits.MAX_TABLES, metadata=about("How many tables; with 0, none are assigned.")
    )
    draw = fields.String(
        validate=validate.OneOf(["random", "seeded", "protected"]),
        metadata=about(
            "random (the default); seeded: by each pair's seed, else by order of entry;"
            " or protected: by seed, else by lot."
        ),
    )
    auto_advance = Flag(
        metadata=about("Draw each round and stage as soon as it can be drawn (true).")
    )
    private = Flag(metadata=about("Reading needs a token (false)."))
    reporting = fields.String(
        validate=validate.OneOf(["both", "either"]),
        metadata=about(
            "both (the default): a pair's report waits for the other's. either: it counts at"
            " once, except for a walkover or a match that is being recorded."
        ),
    )
    timezone = ZoneName(
        may_be_empty=True, metadata=about("In which pages show dates; empty for each reader's own.")
    )
    signup = fields.Nested(
        SignupTermsSchema,
        allow_none=True,
        metadata=about("Opens sign-up. Keys left out stay as they are; null takes all away."),
    )
    association = Id(
        allow_none=True,
        metadata=about("Who holds it. Setting this needs that one's secretary, or the admin."),
    )
    season = Id(
        allow_none=True,
        metadata=about("The season that it counts towards. This and `weight` need the secretary."),
    )
    weight = Weight()
    starts_at = MomentOrLocalTime(
        allow_none=True,
        metadata=about("With an offset, or else in the tournament's `timezone`; null clears it."),
    )
    venue = Text(shortest=0, allow_none=True, metadata=about("Null or empty clears it."))
    description = Paragraphs(
        MAX_DESCRIPTION, shortest=0, allow_none=True, metadata=about("Plain text, in lines.")
    )


class TournamentChangeSchema(_SettingsSchema):
    archived = Flag(metadata=about("Leave it out of the list of tournaments (false)."))


class NewTournamentSchema(_SettingsSchema):
    name = Text(required=True)


class CopySchema(Schema):
    name = Text(required=True)
    pairs = Flag(metadata=about("Enter the same pairs, with new tokens (false)."))


class _PairDetailsSchema(Schema):
    name = Text(allow_none=True, metadata=about("By default the pair goes by its players' names."))
    club = Text(allow_none=True, metadata=about("Pairs of one club are spread over the groups."))
    seed = Whole(
        1,
        _MAX_SEED,
        allow_none=True,
        metadata=about("1 is the strongest, unless the draw is random."),
    )
    reserve = Text(allow_none=True, metadata=about("The name of its substitute."))
    group = Whole(
        1,
        limits.MAX_GROUPS,
        allow_none=True,
        metadata=about("Its group in the first stage. By default as drawn; if late, the smallest."),
    )


class NewPairSchema(_PairDetailsSchema):
    players = fields.List(
        Text(), validate=_TWO, metadata=about("May be left out if the pair has a `name`.")
    )

    @validates_schema
    def _is_known(self, data: Mapping[str, Any], **_: Any) -> None:
        if not (data.get("players") or data.get("name")):
            raise ValidationError("Give the two players, or else the pair's name.", "players")


class PlayersGivenSchema(Schema):
    players = fields.List(Text(), required=True, validate=_TWO)


class PairChangeSchema(_PairDetailsSchema):
    player_names = fields.List(
        Text(), validate=_TWO, metadata=about("The same players, spelt anew or named at last.")
    )
    players = fields.List(Text(), validate=_TWO, metadata=about("The same as `player_names`."))


class ReasonSchema(Schema):
    reason = Reason()


class _VoidingSchema(ReasonSchema):
    void = fields.List(
        Id(),
        validate=validate.Length(max=limits.MAX_MATCHES),
        metadata=about("The matches that a would_void answer named, to have them voided."),
    )


class _ConsentSchema(_VoidingSchema):
    keep_draw = Flag(metadata=about("Let later matches stand instead of voiding them."))


class UndrawingSchema(_VoidingSchema):
    reason = Reason(required=True)


class TieOrderSchema(_ConsentSchema):
    stage = Whole(1, limits.MAX_STAGES, required=True)
    order = fields.List(
        Id(),
        required=True,
        validate=validate.Length(2, limits.MAX_PAIRS),
        metadata=about("The pairs of one tie, best first."),
    )
    reason = Reason(required=True)


class ReopeningSchema(_ConsentSchema):
    reason = Reason(required=True)


class ReinstatementSchema(_ConsentSchema):
    replay = Flag(metadata=about("Also reopen the walkovers that its withdrawal gave (false)."))


class WithdrawalSchema(_ConsentSchema):
    annul = Flag(metadata=about("Strike the pair's results from the tables (false)."))
    disqualified = Flag(metadata=about("Put the pair last in the final ranking (false)."))


class ReplacementSchema(ReasonSchema):
    player = Id(required=True, metadata=about("The id of the player who leaves."))
    name = Text(metadata=about("The name of the player who comes in; by default, the reserve."))


class SwapSchema(Schema):
    pairs = fields.List(Id(), required=True, validate=_TWO)
    reason = Reason(required=True)
    stage = Whole(
        1, limits.MAX_STAGES, metadata=about("By default the latest stage that holds both.")
    )


class PlacementSchema(Schema):
    table = Whole(
        1,
        limits.MAX_TABLES,
        allow_none=True,
        metadata=about("Booked if sent with a date to come; null gives it up."),
    )
    scheduled_at = Moment(
        allow_none=True, metadata=about("When it is to be played; null clears it.")
    )


class PlanQuerySchema(Schema):
    stages = Stages(required=True)
    pairs = Whole(2, limits.MAX_PAIRS, metadata=about("By default, as many as are entered."))
    tables = Whole(0, limits.MAX_TABLES, metadata=about("By default, the tournament's."))
