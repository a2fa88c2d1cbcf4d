"""Seasons and their rankings."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from mus.schemas.associations import HeldTournamentSchema
from mus.schemas.feeds import ListFeedQuery
from mus.schemas.fields import Text, Whole
from mus.schemas.queries import PageQuery, Query
from mus.schemas.rules import about

MOST_PLACES = 4096
MOST_POINTS = 1_000_000


class Weight(fields.Float):
    """A JSON number with at most two decimals."""

    def __init__(self) -> None:
        described = about("Multiplies the season's points for this tournament (1).")
        super().__init__(validate=validate.Range(0.01, 100), metadata=described)

    def _validated(self, value: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        number = super()._validated(value)
        if abs(number - round(number, 2)) > 1e-9:
            raise ValidationError("Must have at most two decimals.")
        return number


def _points(*, required: bool) -> fields.List[int]:
    return fields.List(
        Whole(0, MOST_POINTS),
        required=required,
        validate=validate.Length(1, MOST_PLACES),
        metadata=about("By final rank, as `[10, 6, 3, 1]`. A rank beyond them gets none."),
    )


class SeasonChangeSchema(Schema):
    name = Text()
    points = _points(required=False)
    best = Whole(1, 1000, allow_none=True, metadata=about("Count only the best so many (all)."))


class NewSeasonSchema(SeasonChangeSchema):
    name = Text(required=True)
    points = _points(required=True)


class WeighingSchema(Schema):
    weight = Weight()


class RankedQuery(Query):
    of = fields.String(load_default="people", validate=validate.OneOf(("people", "pairs")))


class RankingQuery(PageQuery, RankedQuery):
    pass


class RankingFeedQuery(ListFeedQuery, RankedQuery):
    pass


class SeasonSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    points = fields.List(fields.Integer(), required=True)
    best = fields.Integer(required=True, allow_none=True)


class SeasonTournamentSchema(HeldTournamentSchema):
    weight = fields.Float(required=True)


class SeasonResultSchema(Schema):
    tournament = fields.String(required=True)
    name = fields.String(required=True, metadata=about("The tournament's."))
    day = fields.Date(required=True)
    verified = fields.Boolean(required=True)
    place = fields.Integer(required=True)
    weight = fields.Float(required=True)
    points = fields.Float(required=True, metadata=about("The place's, times the weight."))
    counted = fields.Boolean(required=True)
    left_out = fields.String(
        required=True,
        allow_none=True,
        validate=validate.OneOf(("not_among_best", "disqualified", "annulled", "absent")),
        metadata=about("Why it is not counted."),
    )


class _SeasonFiguresSchema(Schema):
    rank = fields.Integer(required=True, metadata=about("Equal points share one."))
    points = fields.Float(required=True, metadata=about("The sum of the results that count."))
    results = fields.List(fields.Nested(SeasonResultSchema), required=True)


class SeasonRowSchema(_SeasonFiguresSchema):
    person = fields.String(metadata=about("Only in the ranking of people."))
    name = fields.String(required=True)
    people = fields.List(fields.String(), required=True, metadata=about("One, or a pair's two."))


class PersonSeasonSchema(_SeasonFiguresSchema):
    season = fields.String(required=True)
    name = fields.String(required=True, metadata=about("The season's."))
