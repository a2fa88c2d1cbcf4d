"""A round's clock, and the games due for lateness."""

from typing import Any, get_args

from marshmallow import Schema, fields, validate

from mus.rules.terms import MAX_GAMES
from mus.schemas.fields import Flag, Id, Reason, Whole
from mus.schemas.rules import about
from mus.tournament import limits
from mus.tournament.round_clock import MAX_MINUTES, ClockAction


def _moment(description: str, **kwargs: Any) -> fields.String:
    return fields.String(metadata=about(description) | {"format": "date-time"}, **kwargs)


class LatenessSchema(Schema):
    grace = Whole(0, MAX_MINUTES, required=True, metadata=about("Minutes that cost nothing."))
    every = Whole(
        1, MAX_MINUTES, required=True, metadata=about("A game is due for each so many after them.")
    )


class ClockRequestSchema(Schema):
    action = fields.String(required=True, validate=validate.OneOf(get_args(ClockAction)))
    minutes = Whole(
        1, MAX_MINUTES, metadata=about("To add; or to start with, in place of the stage's.")
    )
    stage = Whole(1, limits.MAX_STAGES, metadata=about("By default, all that are being played."))
    round = Whole(
        1,
        limits.CEILING.matches,
        metadata=about("By default `start` takes the earliest unfinished one; the rest, all."),
    )
    match = Id(metadata=about("A match that has, or is to have, a clock of its own."))


class ClockFaceSchema(Schema):
    ends_at = _moment("When the round's time is up. Null unless a clock runs.", allow_none=True)
    seconds_at_pause = fields.Integer(
        allow_none=True, metadata=about("What is left on the round's clock, while it is paused.")
    )


class RoundClockSchema(ClockFaceSchema):
    stage = fields.Integer()
    round = fields.Integer()
    paused = fields.Boolean()
    match = fields.String(allow_none=True, metadata=about("The match whose own clock this is."))


class ClocksSchema(Schema):
    now = _moment("The server's time, for a display whose own is wrong.")
    clocks = fields.List(
        fields.Nested(RoundClockSchema), metadata=about("Of the rounds with a match to finish.")
    )


class GamesDueSchema(Schema):
    minutes_late = fields.Integer(metadata=about("Since the match was due; 0 once it is played."))
    games_due = fields.Integer(metadata=about("In all, from a pair that has still not come."))
    awarded_games = fields.List(
        fields.Integer(), metadata=about("To each side so far. They count towards `games_due`.")
    )
    present = fields.Boolean(metadata=about("The organiser has seen both pairs at the table."))


class AttendanceSchema(Schema):
    present = Flag(required=True, metadata=about("Both pairs are at the table, so nothing is due."))


class LatenessAwardSchema(Schema):
    late = Whole(0, 1, required=True, metadata=about("The side that is late."))
    games = Whole(1, MAX_GAMES**2, metadata=about("The `games_due` seen; by default, as of now."))
    reason = Reason()
