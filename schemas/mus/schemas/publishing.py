"""What may be asked of a summary for a chat, and of the static site."""

from typing import Literal, get_args

from marshmallow import fields, validate

from mus.schemas.queries import Query
from mus.schemas.rules import about

SummaryKind = Literal["draw", "standings", "podium", "pairs", "cover"]

LANGUAGES = ("en", "es", "eu", "fr", "sv")


class LanguageQuery(Query):
    lang = fields.String(
        validate=validate.OneOf(LANGUAGES),
        metadata=about("If left out, as `Accept-Language` asks, or else English."),
    )


class SummaryQuery(LanguageQuery):
    show = fields.String(
        validate=validate.OneOf(get_args(SummaryKind)),
        metadata=about("If left out: the pairs before the draw, then the draw, then the podium."),
    )
    stage = fields.Integer(validate=validate.Range(1, 10_000), metadata=about("Only this stage."))
    round = fields.Integer(
        validate=validate.Range(1, 10_000),
        metadata=about("Of a draw. If left out, each stage's earliest with a match to play."),
    )
