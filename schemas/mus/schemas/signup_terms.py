"""The terms of sign-up, which are among a tournament's settings."""

from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from mus.schemas.fields import Flag, Whole
from mus.schemas.rules import about
from mus.schemas.times import Moment
from mus.tournament import limits
from mus.tournament.signup import ContactWish


class _Money(fields.Float):
    """An amount, to the cent."""

    def _deserialize(self, value: Any, attr: Any, data: Mapping[str, Any] | None, **kw: Any) -> Any:
        return round(super()._deserialize(value, attr, data, **kw), 2)


class SignupTermsSchema(Schema):
    open = Flag(
        metadata=about("The organiser's switch (true). The deadline and draw close it too.")
    )
    places = Whole(
        1, limits.MAX_PAIRS, allow_none=True, metadata=about("Pairs, with those already entered.")
    )
    closes_at = Moment(allow_none=True)
    fee = _Money(
        validate=validate.Range(0, 1_000_000), allow_none=True, metadata=about("For a pair.")
    )
    currency = fields.String(
        validate=validate.Regexp(r"^[A-Z]{3}$(?!\n)"), metadata=about("Its ISO code (EUR).")
    )
    contact = fields.String(
        validate=validate.OneOf(get_args(ContactWish)),
        metadata=about("Whether a telephone or e-mail is asked for (optional)."),
    )
