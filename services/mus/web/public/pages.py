"""The list of tournaments, and each one's public pages."""

from functools import partial

from flask import Blueprint, Response, render_template

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.kinds import TOURNAMENT
from mus.app.tournaments import queries
from mus.tournament.views.overview import TournamentView
from mus.web.common import fields, keyring
from mus.web.common.forms import see
from mus.web.common.hall import Room
from mus.web.common.shared_pages import shared
from mus.web.common.tournament_page import TournamentPage
from mus.web.public.drawing import stage_drawings

blueprint = Blueprint("public", __name__)

LISTED = 30


@blueprint.get("/")
def home() -> str | Response:
    context, cursor = keyring.context_for(), fields.cursor()
    wanted = queries.TournamentFilter(LISTED, cursor, archived=fields.text("archived") == "true")
    listed = queries.list_tournaments(context, wanted)
    is_admin = roles.organises(context.grant, "")
    if is_admin and not listed.items and cursor is None and not _any_tournament(context):
        return see("/new")
    shown = {each.id: each for each in [*filter(wanted.admits, _own_private()), *listed.items]}
    return render_template(
        "public/home.html",
        tournaments=shown.values(),
        more=listed.next,
        is_admin=is_admin,
        archived=wanted.archived,
    )


def _any_tournament(context: RequestContext) -> bool:
    return bool(queries.list_tournaments(context, queries.TournamentFilter(1, archived=True)).items)


def _own_private() -> list[TournamentView]:
    """The private tournaments that this browser holds tokens for, each read with its own."""
    scopes = {grant.scope: None for _, grant in keyring.held_anywhere() if grant.role != "signup"}
    own = (
        queries.get_tournament(keyring.context_for(t), t)
        for t in scopes
        if t and TOURNAMENT.matches(t)
    )
    return [tournament for tournament in own if tournament.private]


@blueprint.get("/t/<t>")
def now(t: str) -> Response:
    page = TournamentPage(keyring.context_for(t), t)
    return shared(page, lambda: page.render("public/now.html", room=Room(page)))


@blueprint.get("/t/<t>/bracket")
def bracket(t: str) -> Response:
    page = TournamentPage(keyring.context_for(t), t)
    return shared(page, lambda: page.render("public/bracket.html", drawings=stage_drawings(page)))


@blueprint.get("/t/<t>/standings")
def standings(t: str) -> Response | str:
    page = TournamentPage(keyring.context_for(t), t, fields.whole("at"))
    render = partial(page.render, "public/standings.html")
    # An earlier moment's `seq` would not tell that a name has been erased since.
    return render() if page.at else shared(page, render)


@blueprint.get("/t/<t>/matches")
def matches(t: str) -> Response:
    page = TournamentPage(keyring.context_for(t), t)
    return shared(page, partial(page.render, "public/matches.html"))


@blueprint.get("/t/<t>/pairs")
def pairs(t: str) -> Response:
    page = TournamentPage(keyring.context_for(t), t, stones=False)
    return shared(page, partial(page.render, "public/pairs.html"))
