"""What a display may ask of a feed."""

from marshmallow import fields, validate

from mus.schemas.queries import Query


class FeedQuery(Query):
    ascii = fields.Boolean(
        load_default=False, metadata={"description": "Only ASCII: Iñaki becomes Inaki."}
    )
    name_length = fields.Integer(
        validate=validate.Range(1, 500),
        metadata={"description": "Cut names to this many characters; in `.txt`, 24 if left out."},
    )
    keys = fields.String(
        validate=validate.Length(max=1000),
        metadata={"description": "Only these keys, in this order, such as `stones1,stones2`."},
    )


class ListFeedQuery(FeedQuery):
    limit = fields.Integer(
        validate=validate.Range(1, 100_000), metadata={"description": "Only the first rows."}
    )


class StandingsFeedQuery(ListFeedQuery):
    stage = fields.String(
        validate=validate.Regexp(r"^([1-9][0-9]?|final)$", error="Must be a number, or final."),
        metadata={"description": "Only this stage's tables, or `final` for the final ranking."},
    )
    group = fields.Integer(validate=validate.Range(1, 10_000))
