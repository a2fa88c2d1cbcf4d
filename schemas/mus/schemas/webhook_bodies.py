"""What a webhook's receiver is sent. These document the messages, which do not pass through."""

from typing import Any

from marshmallow import Schema, fields, validate

from mus.schemas.audit import ReceiptSchema, StatementSchema
from mus.schemas.calendar import StageDatesSchema
from mus.schemas.queries import MATCH_STATUSES
from mus.schemas.rules import about
from mus.schemas.tournament_replies import NamedPairSchema, OutcomeSchema


def _or_null() -> fields.Integer:
    return fields.Integer(required=True, allow_none=True)


class MessageTournamentSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)


class MessageMatchSchema(Schema):
    """A match, as it is named and placed when the message is sent. A friendly has no place."""

    id = fields.String(required=True)
    status = fields.String(validate=validate.OneOf(MATCH_STATUSES))
    names = fields.List(fields.String(), required=True)
    pairs = fields.List(fields.String(), required=True, allow_none=True)
    stage = _or_null()
    group = _or_null()
    round = _or_null()
    table = _or_null()
    scheduled_at = fields.String(required=True, allow_none=True)


class MessageScoreSchema(MessageMatchSchema, OutcomeSchema):
    """A match, with its score as it was at that moment."""

    seq = fields.Integer(required=True, metadata=about("Tells a late retry from newer news."))
    stones = fields.List(fields.Integer(), required=True)
    games = fields.List(fields.Integer(), required=True, metadata=about("As `vaca_games`."))
    vacas = fields.List(fields.Integer(), metadata=about("In a match that has vacas."))
    finished_vacas = fields.List(fields.List(fields.Integer()), metadata=about("As `vacas`."))


class MessageGameSchema(Schema):
    winner = fields.Integer(required=True)
    stones = fields.List(fields.Integer(), required=True, allow_none=True)


class MessageRankSchema(NamedPairSchema):
    rank = fields.Integer(required=True)


class PingDataSchema(Schema):
    tournament = fields.Nested(
        MessageTournamentSchema, required=True, allow_none=True, metadata=about("Null: a friendly.")
    )


class ScoreDataSchema(PingDataSchema):
    match = fields.Nested(MessageScoreSchema, required=True)
    receipt = fields.Nested(ReceiptSchema, required=True, allow_none=True)
    statement = fields.Nested(StatementSchema, allow_none=True)


class GameDataSchema(ScoreDataSchema):
    game = fields.Nested(MessageGameSchema, required=True)


class CorrectionDataSchema(ScoreDataSchema):
    previous = fields.Nested(OutcomeSchema, required=True)


class MatchDataSchema(PingDataSchema):
    match = fields.Nested(MessageMatchSchema, required=True)


class DateDataSchema(MatchDataSchema):
    scheduled_at = fields.String(required=True, allow_none=True)
    agreed = fields.Boolean(required=True, metadata=about("By its pairs."))


class CallDataSchema(MatchDataSchema):
    table = fields.Integer(required=True)


class DrawDataSchema(PingDataSchema):
    stage = fields.Integer(required=True)
    round = fields.Integer(required=True)
    matches = fields.List(fields.Nested(MessageMatchSchema), required=True)


class UndrawDataSchema(PingDataSchema):
    stage = fields.Integer(required=True)
    round = _or_null()


class FinishDataSchema(PingDataSchema):
    ranking = fields.List(fields.Nested(MessageRankSchema), required=True)


class StageDatesDataSchema(PingDataSchema, StageDatesSchema):
    pass


MESSAGES: dict[str, tuple[str, type[Schema]]] = {
    "score.changed": ("A request changed the stones, games or result", ScoreDataSchema),
    "game.won": ("A game ended, or was awarded", GameDataSchema),
    "match.settled": ("A result counts; again after each correction", ScoreDataSchema),
    "result.corrected": ("A result that counted was changed or taken back", CorrectionDataSchema),
    "match.voided": ("A match was struck from the draw", MatchDataSchema),
    "round.drawn": ("Matches were scheduled", DrawDataSchema),
    "round.undrawn": ("A draw was taken back", UndrawDataSchema),
    "tournament.finished": ("The last result counts", FinishDataSchema),
    "match.scheduled": ("A match got a date, lost it, or had a table booked", DateDataSchema),
    "stage.scheduled": ("A stage's rounds were dated", StageDatesDataSchema),
    "match.called": ("A match was called to a table", CallDataSchema),
    "ping": ("A test that the organiser asked for", PingDataSchema),
}
"""By type: when it is sent, and its `data`."""


def body_schema(message_type: str) -> type[Schema]:
    members: dict[str, Any] = {
        "type": fields.String(required=True, validate=validate.OneOf([message_type])),
        "timestamp": fields.DateTime(required=True),
        "data": fields.Nested(MESSAGES[message_type][1], required=True),
    }
    return type(message_type.title().replace(".", "") + "Message", (Schema,), members)
