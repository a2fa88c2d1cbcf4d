"""Entering the qualifiers of other tournaments."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate

from mus.schemas.created import EntryWarningSchema
from mus.schemas.fields import Flag, Id, OneOrList, Text, Whole
from mus.schemas.rules import about
from mus.schemas.tournament_replies import PairSchema

MOST_SOURCES = 1000
LAST_PLACE = 10_000


def _is_a_range(places: list[int]) -> None:
    in_a_row = places == list(range(places[0], places[0] + len(places))) if places else False
    if not (in_a_row or (len(places) == 2 and places[0] <= places[1])):
        raise ValidationError("Must be the first place and then the last.")


class QualifySchema(Schema):
    sources = OneOrList(
        Id(),
        fields.List(Id(), validate=validate.Length(1, MOST_SOURCES)),
        required=True,
        data_key="from",
        metadata=about("A finished tournament, or several."),
    )
    places = OneOrList(
        Whole(1, LAST_PLACE),
        fields.List(Whole(1, LAST_PLACE), validate=_is_a_range),
        required=True,
        metadata=about("Final ranks as `[first, last]`, or a number for the top so many."),
    )
    club = Text(metadata=about("The club of every new pair, in place of its own."))
    pair = Id(metadata=about("A pair without players, which the first qualifier becomes."))

    @post_load
    def as_lists(self, data: dict[str, Any], **_: object) -> dict[str, Any]:
        sources, places = data.pop("sources"), data["places"]
        return data | {
            "from": [sources] if isinstance(sources, str) else sources,
            "places": [1, places] if isinstance(places, int) else [places[0], places[-1]],
        }


class FollowSchema(Schema):
    source = Id(required=True, data_key="from", attribute="from")
    keep = Flag(metadata=about("Change no pair, and only take note of the correction (false)."))


class PassedOverSchema(Schema):
    tournament = fields.String(required=True)
    pair = fields.String(required=True, metadata=about("In that tournament."))
    reason = fields.String(required=True, validate=validate.OneOf(("already_entered", "erased")))


class QualifiedPairSchema(PairSchema):
    token = fields.String(required=True, metadata=about("The pair's own."))


class QualifiedSchema(Schema):
    items = fields.List(fields.Nested(QualifiedPairSchema), required=True)
    next = fields.String(required=True, allow_none=True)
    named = fields.List(
        fields.Nested(PairSchema), required=True, metadata=about("Pairs that got their players.")
    )
    skipped = fields.List(fields.Nested(PassedOverSchema), required=True)
    removed = fields.List(fields.String(), required=True)
    warnings = fields.List(fields.Nested(EntryWarningSchema), required=True)


class MovedPairSchema(Schema):
    pair = fields.String(required=True)
    name = fields.String(required=True)


class SourceChangeSchema(Schema):
    """All is null or empty if the caller may not read the source."""

    tournament = fields.String(required=True, allow_none=True)
    name = fields.String(required=True, allow_none=True)
    finished = fields.Boolean(required=True, allow_none=True)
    leaving = fields.List(
        fields.Nested(MovedPairSchema), required=True, metadata=about("This tournament's pairs.")
    )
    arriving = fields.List(
        fields.Nested(MovedPairSchema), required=True, metadata=about("The source's pairs.")
    )
