"""What is made once, with the token that comes with it."""

from marshmallow import Schema, fields, validate

from mus.schemas.fields import Text
from mus.schemas.match import MatchSchema
from mus.schemas.rules import RulesSchema
from mus.schemas.tournament_replies import PairSchema, TournamentSchema


class CreatedTournamentSchema(TournamentSchema):
    organiser_token = fields.String(required=True)


class EntryWarningSchema(Schema):
    code = fields.String(
        required=True,
        validate=validate.OneOf(
            [
                "duplicate_pair",
                "duplicate_player",
                "same_player_twice",
                "played_for_another_pair",
                "both_players_replaced",
            ]
        ),
    )
    detail = fields.String(required=True)
    name = fields.String(required=True, metadata={"description": "The name that is repeated."})
    pair = fields.String(required=True, metadata={"description": "The pair that has it, by name."})


class ChangedPairSchema(PairSchema):
    warnings = fields.List(fields.Nested(EntryWarningSchema), required=True)


class EnteredPairSchema(ChangedPairSchema):
    token = fields.String(required=True, metadata={"description": "The pair's own."})


class ListedPlayerSchema(Schema):
    id = fields.String()
    name = fields.String(required=True)


class ListedPairSchema(Schema):
    """A preview has the file's `row`; an import has all that an entered pair has."""

    id = fields.String()
    token = fields.String()
    row = fields.Integer()
    name = fields.String(required=True)
    players = fields.List(fields.Nested(ListedPlayerSchema), required=True)
    club = fields.String(required=True, allow_none=True)
    seed = fields.Integer(required=True, allow_none=True)
    reserve = fields.Nested(ListedPlayerSchema, required=True, allow_none=True)
    group = fields.Integer(required=True, allow_none=True)

    class Meta:
        unknown = "include"


class ImportSchema(Schema):
    items = fields.List(fields.Nested(ListedPairSchema), required=True)
    next = fields.String(required=True, allow_none=True)
    reading = fields.Dict(required=True, metadata={"description": "How the file was read."})
    warnings = fields.List(fields.Nested(EntryWarningSchema), required=True)
    already_entered = fields.List(
        fields.Integer(), required=True, metadata={"description": "The rows that were skipped."}
    )


class NewFriendlySchema(Schema):
    players = fields.List(
        Text(),
        required=True,
        validate=validate.Length(equal=4),
        metadata={"description": "By seat: 0 and 2 play against 1 and 3."},
    )
    rules = fields.Nested(RulesSchema)


class CreatedFriendlySchema(MatchSchema):
    table_token = fields.String(required=True)


class ReopenedMatchSchema(MatchSchema):
    table_token = fields.String(metadata={"description": "Of a friendly that replaces another."})
