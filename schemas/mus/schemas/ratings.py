"""Ratings, forecasts and seeding."""

from typing import Any

from marshmallow import Schema, fields, post_load, validate

from mus.association.ratings.scale import AVERAGE, PROVISIONAL_MATCHES
from mus.schemas.queries import Query
from mus.schemas.rules import about


class RatingSchema(Schema):
    person = fields.String(required=True)
    name = fields.String(required=True)
    rank = fields.Integer(required=True, metadata=about("Equal ratings share one."))
    rating = fields.Float(required=True, metadata=about(f"A newcomer's is {AVERAGE}."))
    uncertainty = fields.Float(required=True, metadata=about("One standard deviation."))
    provisional = fields.Boolean(
        required=True, metadata=about(f"It rests on fewer than {PROVISIONAL_MATCHES} matches.")
    )
    matches = fields.Integer(required=True, metadata=about("Those that it rests on."))


class RatingPointSchema(Schema):
    day = fields.Date(required=True, metadata=about("The rating is as of the end of its play."))
    rating = fields.Float(required=True)
    uncertainty = fields.Float(required=True)


class FourPeopleQuery(Query):
    people = fields.String(
        required=True,
        validate=validate.Regexp(
            r"^([A-Za-z0-9_-]{1,64},){3}[A-Za-z0-9_-]{1,64}$",
            error="Must be the ids of four people, with commas between them.",
        ),
        metadata=about("One side's two, then the other's."),
    )

    @post_load
    def split(self, data: dict[str, Any], **_: object) -> dict[str, Any]:
        return {"people": data["people"].split(",")}


class ForecastSchema(Schema):
    chance = fields.Float(required=True, metadata=about("That the first two beat the last two."))
    provisional = fields.Boolean(
        required=True, metadata=about("One of the four has a provisional rating, or none.")
    )


class SeedingSchema(Schema):
    by = fields.String(required=True, validate=validate.OneOf(("rating", "season")))
