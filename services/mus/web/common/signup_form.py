"""The fields of a sign-up, as the public form and the desk send them."""

from flask_babel import format_currency

from mus.app.tournaments.signups.changes import SignupChange
from mus.app.tournaments.signups.signing_up import NewSignup
from mus.rules.text import Json
from mus.schemas.loading import load_as
from mus.schemas.signups import NewSignupSchema, SignupChangeSchema
from mus.web.common import fields


def new_signup() -> NewSignup:
    return load_as(NewSignup, NewSignupSchema, {"players": _players(), **_details()})


def mended_signup() -> SignupChange:
    """Read what the form has fields for. Blank players stay as they are, as a bar's must."""
    return signup_change(**fields.given(players=_players() or None), **_details())


def signup_change(**body: object) -> SignupChange:
    return load_as(SignupChange, SignupChangeSchema, body)


def money(amount: float, currency: str) -> str:
    return str(format_currency(amount, currency))


def _players() -> list[str]:
    return [name for name in (fields.text("first"), fields.text("second")) if name]


def _details() -> Json:
    sent = filter(fields.ticked, ("name", "club", "reserve", "contact"))
    return {name: fields.text(name) for name in sent}
