"""Requests and replies about dates."""

from marshmallow import Schema, fields, validate

from mus.schemas.fields import Flag, Whole
from mus.schemas.match import MatchSchema
from mus.schemas.rules import about
from mus.schemas.times import Day, LocalTime, Moment, ZoneName
from mus.tournament import limits
from mus.tournament.timetable import WEEKDAYS

_CODES = ("pair_booked_twice", "table_booked_twice", "own_date_kept", "clocks_change")


class StageChoiceSchema(Schema):
    stage = Whole(1, limits.MAX_STAGES, required=True)


class SchedulingSchema(StageChoiceSchema):
    first = LocalTime(
        required=True, metadata=about("No round is earlier, and all have its hour. No offset.")
    )
    timezone = ZoneName(required=True, metadata=about("It becomes the tournament's."))
    weekdays = fields.List(
        fields.String(validate=validate.OneOf(WEEKDAYS)),
        required=True,
        validate=validate.Length(1, 7),
    )
    skip = fields.List(Day(), validate=validate.Length(0, 1000), metadata=about("Days off."))
    from_round = Whole(1, limits.MAX_ROUNDS, metadata=about("Earlier rounds keep their dates (1)."))
    overwrite = Flag(metadata=about("Also move the matches that have a date of their own (false)."))


class ProposalSchema(Schema):
    scheduled_at = Moment(required=True, allow_none=True, metadata=about("null takes it back."))


class DateWarningSchema(Schema):
    code = fields.String(required=True, validate=validate.OneOf(_CODES))
    detail = fields.String(required=True)
    matches = fields.List(fields.String())
    pair = fields.String()
    table = fields.Integer()
    round = fields.Integer()
    dates = fields.List(
        fields.String(allow_none=True),
        metadata=about("At which the `matches` clash, in their order."),
    )


class PlacedMatchSchema(MatchSchema):
    warnings = fields.List(fields.Nested(DateWarningSchema), required=True)


class RoundDateSchema(Schema):
    round = fields.Integer(required=True)
    scheduled_at = fields.DateTime(required=True)


class StageDatesSchema(Schema):
    stage = fields.Integer(required=True)
    rounds = fields.List(fields.Nested(RoundDateSchema), required=True)


class DatedStageSchema(StageDatesSchema):
    timezone = fields.String(required=True, allow_none=True)
    warnings = fields.List(fields.Nested(DateWarningSchema), required=True)


class ScheduleSchema(Schema):
    timezone = fields.String(required=True, allow_none=True)
    stages = fields.List(fields.Nested(StageDatesSchema), required=True)
