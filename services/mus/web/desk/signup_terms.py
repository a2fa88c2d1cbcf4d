"""The terms of sign-up: whether it is open, the places, the deadline, the fee and the contact."""

from flask import Blueprint
from flask_babel import gettext

from mus.app.tournaments import setup
from mus.app.tournaments.requests import TournamentChange
from mus.schemas.loading import load_as
from mus.schemas.tournament import TournamentChangeSchema
from mus.web.common import dates, fields
from mus.web.common.forms import page
from mus.web.desk.common import desk_of
from mus.web.desk.undoing import done

blueprint = Blueprint("signup_terms", __name__)


@page(blueprint, "/t/<t>/desk/signups/terms")
def terms(t: str) -> str:
    desk = desk_of(t)
    return desk.render("desk/signup_terms.html", terms=desk.state.signup)


@terms.action
def save_terms(t: str) -> None:
    desk, currency = desk_of(t), fields.text("currency")
    given = {
        "open": fields.ticked("open"),
        "places": fields.whole("places"),
        "closes_at": dates.typed_date("closes_at", desk.state.signup.closes_at),
        "fee": fields.text("fee"),
        **fields.given(currency=currency and currency.upper(), contact=fields.text("contact")),
    }
    change = load_as(TournamentChange, TournamentChangeSchema, {"signup": given})
    setup.amend_tournament(desk.context, t, change)
    done(desk.context, gettext("The settings are saved."))
