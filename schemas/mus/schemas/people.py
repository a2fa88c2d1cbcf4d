"""An association's people, and what its secretary does about them."""

from marshmallow import Schema, fields, validate

from mus.schemas.fields import Id
from mus.schemas.queries import PageQuery
from mus.schemas.ratings import RatingPointSchema
from mus.schemas.rules import about
from mus.schemas.seasons import PersonSeasonSchema


class PeopleQuery(PageQuery):
    q = fields.String(
        validate=validate.Length(max=200),
        metadata=about("Words, or parts of words, of the name, whatever their case and accents."),
    )


class PersonMatchesQuery(PageQuery):
    against = Id(metadata=about("Only the matches against this person."))
    partner = Id(metadata=about("Only the matches with this person."))


class MergeSchema(Schema):
    into = Id(required=True, metadata=about("The person who remains, and whose name does."))


class SplitSchema(Schema):
    players = fields.List(
        Id(),
        required=True,
        validate=validate.Length(min=1, max=10_000),
        metadata=about("The `player` of each entry that is somebody else's."),
    )


class PlayerLinkSchema(Schema):
    person = Id(allow_none=True, metadata=about("Left out or null for somebody new."))


class PersonSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    tournaments = fields.Integer(required=True)
    matches = fields.Integer(required=True, metadata=about("Those played: not walkovers."))
    wins = fields.Integer(required=True)
    titles = fields.Integer(required=True, metadata=about("The tournaments won."))
    last_tournament = fields.String(required=True, allow_none=True, metadata=about("Its name."))
    rating = fields.Float(required=True, allow_none=True, metadata=about("Null before any match."))
    uncertainty = fields.Float(required=True, allow_none=True)
    provisional = fields.Boolean(required=True, metadata=about("Also true without a rating."))


class CareerEntrySchema(Schema):
    player = fields.String(required=True)
    entered_as = fields.String(required=True)
    part = fields.String(required=True, validate=validate.OneOf(("playing", "replaced", "reserve")))
    pair = fields.String(required=True)
    place = fields.Integer(required=True, allow_none=True, metadata=about("The final rank."))
    tournament = fields.String(required=True)
    name = fields.String(required=True, metadata=about("The tournament's."))
    day = fields.Date(required=True)
    private = fields.Boolean(required=True)
    verified = fields.Boolean(required=True)
    partners = fields.List(fields.String(), required=True)


class SharedRecordSchema(Schema):
    person = fields.String(required=True)
    name = fields.String(required=True)
    matches = fields.Integer(required=True)
    wins = fields.Integer(required=True, metadata=about("Of the person who was asked for."))


class PersonDetailSchema(PersonSchema):
    entries = fields.List(fields.Nested(CareerEntrySchema), required=True)
    partners = fields.List(fields.Nested(SharedRecordSchema), required=True)
    opponents = fields.List(fields.Nested(SharedRecordSchema), required=True)
    rating_history = fields.List(fields.Nested(RatingPointSchema), required=True)
    seasons = fields.List(fields.Nested(PersonSeasonSchema), required=True)


class MatchPlayerSchema(Schema):
    name = fields.String(required=True)
    person = fields.String(required=True, allow_none=True)


class PersonMatchSchema(Schema):
    id = fields.String(required=True)
    tournament = fields.String(required=True)
    name = fields.String(required=True, metadata=about("The tournament's."))
    day = fields.Date(required=True)
    partners = fields.List(fields.Nested(MatchPlayerSchema), required=True)
    opponents = fields.List(fields.Nested(MatchPlayerSchema), required=True)
    games = fields.List(fields.Integer(), required=True, metadata=about("Won and lost."))
    won = fields.Boolean(required=True)
    walkover = fields.Boolean(required=True)
    verified = fields.Boolean(required=True)


class RegroupedPersonSchema(PersonSchema):
    change = fields.Integer(required=True, metadata=about("The number by which it is undone."))


class QuestionSchema(Schema):
    player = fields.String(required=True)
    name = fields.String(required=True)
    kind = fields.String(
        required=True, validate=validate.OneOf(("lone_name", "namesake", "near_miss"))
    )
    tournament = fields.String(required=True)
    tournament_name = fields.String(required=True)
    day = fields.Date(required=True)
    partners = fields.List(fields.String(), required=True)
    candidates = fields.List(fields.Nested(PersonSchema), required=True)


class RegroupingSchema(Schema):
    number = fields.Integer(required=True)
    kind = fields.String(required=True, validate=validate.OneOf(("merge", "split", "answer")))
    names = fields.List(fields.String(), required=True, metadata=about("Of the players moved."))
    source = fields.String(required=True, allow_none=True, metadata=about("Who they were."))
    target = fields.String(required=True, metadata=about("Who they became."))
    target_name = fields.String(required=True, allow_none=True)
    undone = fields.Boolean(required=True)
    can_undo = fields.Boolean(required=True)


class PersonErasureSchema(Schema):
    person = fields.String(required=True)
    erased = fields.Integer(required=True, metadata=about("How many texts."))
    texts = fields.List(fields.String(), required=True, metadata=about("Only in a dry run."))
    backups = fields.List(
        fields.String(), required=True, metadata=about("The automatic ones that hold the name.")
    )
    signups = fields.Integer(required=True, metadata=about("How many rows of entry books."))
    in_doubt = fields.List(
        fields.Nested(QuestionSchema),
        required=True,
        metadata=about("Open questions that may mean this person. They keep their names."),
    )
    left = fields.List(
        fields.String(),
        required=True,
        metadata=about("Tournaments that have left the association. They keep the name."),
    )
    mirrors = fields.List(
        fields.String(),
        required=True,
        metadata=about("Mirrors that keep the name until their own server erases it."),
    )
