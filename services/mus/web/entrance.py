"""Sign in by a secret link, sign out, and choose the language."""

import re
from urllib.parse import parse_qsl, unquote, urlencode

from flask import Blueprint, Response, abort, flash, render_template, request
from flask_babel import gettext

from mus.app.access.tokens import describe
from mus.app.core.context import authenticate
from mus.app.core.ids import is_friendly
from mus.app.tournaments.signups.changes import has_ended
from mus.http.requests import current_service
from mus.rules.refusal import Unauthenticated
from mus.store.grants import Grant
from mus.web.common import keyring
from mus.web.common.forms import page, see
from mus.web.common.security import set_cookie
from mus.web.i18n import languages
from mus.web.i18n.refusals import explain

blueprint = Blueprint("entrance", __name__)

_FOR_OTHERS = ("web.displays", "web.embeds")
_IN_A_PAGE = ("text/event-stream", "image/png")
_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")


def home_of(grant: Grant) -> str:
    """Where a token leads."""
    if grant.role == "seat":
        return f"/m/{grant.match}/seat"
    if grant.scope is None:
        return "/"
    if grant.role == "secretary":
        return f"/a/{grant.scope}"
    if is_friendly(grant.scope):
        return f"/m/{grant.scope}/pad"
    places = {
        "organiser": "/desk",
        "scorer": "/score",
        "signup": f"/signup/{grant.id}",
        "pair": f"/pairs/{grant.pair}",
        "table": f"/tables/{grant.table}/pad",
    }
    return f"/t/{grant.scope}{places.get(grant.role, '')}"


@blueprint.get("/enter/<path:token>")
def enter(token: str) -> Response:
    """Take a secret link and redirect, so that even an invalid one leaves the address bar."""
    try:
        return _let_in(token)
    except Unauthenticated as refusal:
        service = current_service()
        if has_ended(service, service.keys.grant_id(token) or ""):
            told = gettext(
                "This link no longer works. If it was a sign-up’s, that was cancelled or removed."
            )
            flash(told, "warning")
            return see("/")
        flash(explain(refusal), "error")
        return see("/keys")


@page(blueprint, "/keys")
def keys() -> str:
    service = current_service()
    held = [(describe(service, grant), home_of(grant)) for _, grant in keyring.held_anywhere()]
    return render_template("keys.html", held=held)


@keys.action
def sign_in() -> Response:
    return _let_in(unquote(request.form.get("link", "").strip().rpartition("/enter/")[2]))


@keys.action
def sign_out() -> Response:
    response = see("/keys")
    keyring.forget(response, request.form.get("grant"))
    return response


@blueprint.get("/language/<language>")
def speak(language: str) -> Response:
    if language not in languages.NAMES:
        abort(404)
    response = see(_in_language(_own_address(request.args.get("next")) or "/", language))
    set_cookie(response, languages.COOKIE, language)
    return response


def remember_language(response: Response) -> Response:
    """Keep a page's `?lang=` for the pages that follow.

    Not a display's or a frame's, which is set up for other readers, nor that of a picture or of
    a tab that refreshes itself.
    """
    wish = request.args.get("lang", "")
    by_script = "X-Refresh" in request.headers or response.mimetype in _IN_A_PAGE
    opened = request.method == "GET" and not by_script
    if wish in languages.NAMES and opened and request.blueprint not in _FOR_OTHERS:
        set_cookie(response, languages.COOKIE, wish)
    return response


def _in_language(address: str, language: str) -> str:
    """Change the address's `?lang=`, if it has one, since that outranks the cookie."""
    path, _, query = address.partition("?")
    given = dict(parse_qsl(query, keep_blank_values=True))
    return f"{path}?{urlencode(given | {'lang': language})}" if "lang" in given else address


def _let_in(token: str) -> Response:
    grant = authenticate(current_service(), token)
    response = see(_own_address(request.args.get("next")) or home_of(grant))
    response.headers["Referrer-Policy"] = "no-referrer"
    keyring.keep(response, token)
    return response


def _own_address(given: str | None) -> str | None:
    return given if given and _OWN_ADDRESS.fullmatch(given) else None
