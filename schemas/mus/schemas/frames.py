"""The JSON in each `data:` line of a stream. A match's stream sends the match itself."""

from marshmallow import Schema, fields

from mus.schemas.match import MatchSchema
from mus.schemas.rules import about
from mus.schemas.tournament_replies import FixtureSchema, TournamentSchema


class TableFrameSchema(Schema):
    table = fields.Integer(required=True)
    match = fields.Nested(MatchSchema, required=True, allow_none=True)


class MatchOnSchema(FixtureSchema):
    seq = fields.Integer(required=True)
    stones = fields.List(fields.Integer(), required=True, metadata=about("In this game, by side."))


class TournamentFrameSchema(TournamentSchema):
    standings_seq = fields.Integer(
        required=True, metadata=about("When it grows, fetch the standings or the bracket again.")
    )
    matches_on = fields.List(
        fields.Nested(MatchOnSchema), required=True, metadata=about("In play or called to a table.")
    )
