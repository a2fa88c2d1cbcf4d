"""The entry book at the door: who has paid and who is here, one sign-up's page, and clearing."""

from flask import Blueprint, Response, flash, jsonify, request
from flask_babel import gettext, ngettext

from mus.app.core.paging import EVERYTHING
from mus.app.tournaments.signups import changes, entering, signing_up
from mus.app.tournaments.signups.views import SignupView
from mus.http.requests import client_address
from mus.schemas.loading import load_as
from mus.schemas.signups import SignupIdsSchema
from mus.web.common import fields, signup_form
from mus.web.common.forms import page, see
from mus.web.desk.common import desk_of, let_settle, organiser
from mus.web.desk.entries import warn
from mus.web.desk.undoing import done

blueprint = Blueprint("entry_book", __name__)


@page(blueprint, "/t/<t>/desk/signups")
def book(t: str) -> str:
    desk = desk_of(t)
    return desk.render("desk/book.html", book=changes.list_signups(desk.context, t, EVERYTHING))


@book.action
def mark(t: str) -> Response:
    """Take a tap, sent as "ID paid yes". It says what is to be, so a second changes nothing."""
    signup, _, wish = request.form.get("mark", "").partition(" ")
    what, _, answer = wish.partition(" ")
    _change(t, signup, **{"paid" if what == "paid" else "present": answer == "yes"})
    if request.accept_mimetypes.best == "application/json":
        return jsonify({})
    return see(f"/t/{t}/desk/signups#{signup}")


@book.action
def add(t: str) -> None:
    made = signing_up.sign_up(organiser(t), t, signup_form.new_signup(), client_address())
    flash(gettext("In the entry book: %(pair)s.", pair=made.title))


@book.action
def enter(t: str) -> Response | None:
    context, choice = organiser(t), entering.SignupChoice(fields.ticked("only_present"))
    entered = entering.enter_signups(context, t, choice)
    let_settle(context, t)
    count = len(entered.items)
    done(context, ngettext("%(num)s pair is entered.", "%(num)s pairs are entered.", count))
    warn(entered.warnings)
    state = desk_of(t).state
    return see(f"/t/{t}/desk/format") if state.status == "open" and state.pair_count > 1 else None


@page(blueprint, "/t/<t>/desk/signups/clear")
def clearing(t: str) -> str:
    """List those who have neither paid nor come. `?from=` ticks one and all that came after it."""
    desk = desk_of(t)
    signups = changes.list_signups(desk.context, t, EVERYTHING).items
    listed = [each for each in signups if not (each.pair or each.paid_for or each.present)]
    ids, first = [each.id for each in listed], fields.text("from") or ""
    ticked = set(ids[ids.index(first) :] if first in ids else ())
    return desk.render("desk/book_clear.html", signups=listed, ticked=ticked)


@clearing.action
def clear(t: str) -> Response:
    context = organiser(t)
    chosen = load_as(changes.SignupIds, SignupIdsSchema, {"ids": request.form.getlist("ids")})
    return _removed(t, changes.clear_signups(context, t, chosen).removed)


@page(blueprint, "/t/<t>/desk/signups/<signup>")
def signup_desk(t: str, signup: str) -> str:
    desk = desk_of(t)
    own = changes.get_own_signup(desk.context, t, signup)
    others = changes.list_signups(desk.context, t, EVERYTHING).items
    seeking = [(it.id, it.title) for it in others if it.seeks_partner and it.id != signup]
    return desk.render("desk/signup.html", own=own, seeking=seeking)


@signup_desk.action
def mend(t: str, signup: str) -> Response:
    changes.change_signup(organiser(t), t, signup, signup_form.mended_signup(), client_address())
    return _saved(t)


@signup_desk.action
def pair_up(t: str, signup: str) -> Response:
    _change(t, signup, partner=fields.text("partner"))
    return _saved(t)


@signup_desk.action
def accept(t: str, signup: str) -> Response:
    _change(t, signup, status="accepted")
    return _saved(t)


@signup_desk.action
def remove(t: str, signup: str) -> Response:
    return _removed(t, changes.clear_signups(organiser(t), t, changes.SignupIds((signup,))).removed)


def _change(t: str, signup: str, **body: object) -> SignupView:
    context = organiser(t)
    change = signup_form.signup_change(**body)
    return changes.change_signup(context, t, signup, change, client_address())


def _saved(t: str) -> Response:
    flash(gettext("The sign-up is saved."))
    return see(f"/t/{t}/desk/signups")


def _removed(t: str, count: int) -> Response:
    flash(ngettext("%(num)s sign-up is removed.", "%(num)s sign-ups are removed.", count))
    return see(f"/t/{t}/desk/signups")
