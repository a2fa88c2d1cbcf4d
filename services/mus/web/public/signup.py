"""The sign-up form, and the private page on which a sign-up sees its place."""

from contextlib import suppress

from flask import Blueprint, Response, flash, render_template, request
from flask_babel import gettext

from mus.app.core.context import RequestContext
from mus.app.tournaments.signups import changes, signing_up
from mus.app.tournaments.signups.terms import why_closed
from mus.http.requests import client_address, current_service, require_small_body
from mus.rules.refusal import NotFound
from mus.web.common import keyring, signup_form
from mus.web.common.forms import page, see
from mus.web.common.tournament_page import TournamentPage

blueprint = Blueprint("signup", __name__)


@blueprint.before_request
def _limit_size() -> None:
    if request.method == "POST":
        require_small_body()


@blueprint.before_request
def _tell_of_an_ended_signup() -> Response | None:
    """Answer a bookmark, the Back button or a second tap on Cancel, once the sign-up is gone."""
    signup = (request.view_args or {}).get("signup")
    if signup is None or not changes.has_ended(current_service(), signup):
        return None
    if request.form.get("_action") == "cancel":
        flash(gettext("The sign-up is cancelled."))
    else:
        flash(gettext("This sign-up was cancelled, or the organiser removed it."), "warning")
    return see("/")


@page(blueprint, "/t/<t>/signup")
def form(t: str) -> str:
    context = keyring.context_for(t, for_strangers=True)
    shown = TournamentPage(context, t)
    held = [grant.id for _, grant in keyring.held(t)]
    return shown.render(
        "public/signup.html",
        places=signing_up.show_places(context, t),
        closed=why_closed(shown.state, context.service.clock.now()),
        own=signing_up.signups_among(context, t, held),
    )


@form.action
def sign_up(t: str) -> Response:
    context = keyring.context_for(t, for_strangers=True)
    made = signing_up.sign_up(context, t, signup_form.new_signup(), client_address())
    response = see(f"/t/{t}/signup/{made.id}")
    keyring.keep(response, made.token)
    return response


@page(blueprint, "/t/<t>/signup/<signup>")
def own_page(t: str, signup: str) -> str | Response:
    own = changes.get_own_signup(_holder(t, signup), t, signup)
    if own.signup.pair:
        return see(f"/t/{t}/pairs/{own.signup.pair}")
    return render_template("public/own_signup.html", own=own)


@own_page.action
def mend(t: str, signup: str) -> None:
    change = signup_form.mended_signup()
    changes.change_signup(_holder(t, signup), t, signup, change, client_address())
    flash(gettext("The sign-up is saved."))


@own_page.action
def cancel(t: str, signup: str) -> Response:
    with suppress(NotFound):  # Of two taps at once, the other came first.
        changes.remove_signup(_holder(t, signup), t, signup)
    flash(gettext("The sign-up is cancelled."))
    response = see("/")
    keyring.forget(response, signup)
    return response


def _holder(tournament_id: str, signup_id: str) -> RequestContext:
    return keyring.context_for(tournament_id, prefer=lambda grant: grant.id == signup_id)
