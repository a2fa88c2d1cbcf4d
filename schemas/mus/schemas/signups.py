"""Requests and replies about sign-ups and the entry book."""

from typing import Any

from marshmallow import Schema, fields, validate

from mus.schemas.created import EntryWarningSchema
from mus.schemas.fields import Flag, Id, Text
from mus.schemas.queries import DryRunQuery, ListChoicesQuery, column_choice
from mus.schemas.rules import about
from mus.schemas.tournament_replies import PairSchema
from mus.tournament import limits

_ONE_OR_TWO = validate.Length(1, 2)
_STATUSES = ("accepted", "waiting", "entered", "withdrawn", "cancelled")


class _SignupDetailsSchema(Schema):
    name = Text(allow_none=True)
    club = Text(allow_none=True)
    reserve = Text(allow_none=True)
    contact = Text(allow_none=True, metadata=about("A telephone or e-mail, for the organisers."))


class NewSignupSchema(_SignupDetailsSchema):
    players = fields.List(
        Text(), required=True, validate=_ONE_OR_TWO, metadata=about("One, to be given a partner.")
    )


class SignupChangeSchema(_SignupDetailsSchema):
    players = fields.List(Text(), validate=_ONE_OR_TWO)
    paid = Flag(metadata=about("Organiser."))
    present = Flag(metadata=about("Organiser."))
    partner = Id(allow_none=True, metadata=about("Organiser: another sign-up that is alone."))
    status = fields.String(
        validate=validate.OneOf(["accepted"]),
        metadata=about("Organiser: give it a place, even beyond the cap."),
    )


class SignupChoiceSchema(Schema):
    only_present = Flag()


class SignupIdsSchema(Schema):
    ids = fields.List(Id(), required=True, validate=validate.Length(max=2 * limits.MAX_PAIRS))


class BookChoicesQuery(ListChoicesQuery):
    contact = column_choice("the telephone or e-mail")
    paid = column_choice("whether it has paid")
    present = column_choice("whether it is here")
    keep_contacts = fields.Boolean(metadata=about("Keep the telephone or e-mail of a pasted line."))


class BookImportQuery(DryRunQuery, BookChoicesQuery):
    pass


def _maybe(kind: type[fields.Field[Any]], description: str = "") -> Any:
    return kind(required=True, allow_none=True, metadata=about(description) if description else {})


class SignupSchema(Schema):
    id = fields.String(required=True)
    status = fields.String(required=True, validate=validate.OneOf(_STATUSES))
    waiting_place = _maybe(fields.Integer, "1 moves up next. Null without a partner.")
    players = fields.List(fields.String(), required=True)
    name = _maybe(fields.String)
    club = _maybe(fields.String)
    contact = _maybe(fields.String, "Once it is entered, only the organiser is shown this.")
    reserve = _maybe(fields.String)
    seed = _maybe(fields.Integer)
    group = _maybe(fields.Integer)
    paid = fields.Boolean(required=True)
    paid_for = fields.Integer(required=True, metadata=about("How many players' shares are paid."))
    present = fields.Boolean(required=True)
    partner = _maybe(fields.String, "The sign-up that it was paired with.")
    partner_name = _maybe(fields.String)
    pair = _maybe(fields.String, "The pair that it was entered as.")
    signed_at = fields.DateTime(required=True)
    repeated = _maybe(fields.Boolean, "For the organiser: a pair or earlier row has these names.")


class MadeSignupSchema(SignupSchema):
    token = fields.String(required=True, metadata=about("Its own, and later its pair's."))


class SignupPlacesSchema(Schema):
    open = fields.Boolean(required=True, metadata=about("Whether anyone may sign up now."))
    places = _maybe(fields.Integer)
    taken = fields.Integer(required=True, metadata=about("By pairs and accepted sign-ups."))
    waiting = fields.Integer(required=True)


class BookTotalsSchema(SignupPlacesSchema):
    alone = fields.Integer(required=True)
    paid = fields.Integer(required=True)
    present = fields.Integer(required=True)
    money_taken = _maybe(fields.Float, "At today's fee. Null without one.")
    to_enter = fields.Integer(required=True, metadata=about("Pairs that entering would add."))
    to_enter_present = fields.Integer(required=True, metadata=about("With `only_present`."))


class _SignupListSchema(Schema):
    items = fields.List(fields.Nested(SignupSchema), required=True)
    next = _maybe(fields.String)


class BookPageSchema(_SignupListSchema):
    totals = fields.Nested(BookTotalsSchema, required=True)
    refunds = fields.List(
        fields.Nested(SignupSchema), required=True, metadata=about("Cancelled after paying.")
    )


class BookImportSchema(_SignupListSchema):
    reading = fields.Dict(required=True, metadata=about("How the file was read."))
    already_listed = fields.List(
        fields.Integer(), required=True, metadata=about("The rows that were skipped.")
    )


class PairFromSignupSchema(PairSchema):
    token = fields.String(required=True, metadata=about("The sign-up's, which is now the pair's."))


class EnteredSignupsSchema(Schema):
    items = fields.List(fields.Nested(PairFromSignupSchema), required=True)
    next = _maybe(fields.String)
    warnings = fields.List(fields.Nested(EntryWarningSchema), required=True)


class ClearedSignupsSchema(Schema):
    removed = fields.Integer(required=True)
