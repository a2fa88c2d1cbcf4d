"""A tournament's public pages."""

from functools import partial

from flask import Blueprint, Response

from mus.analysis.style import FEWEST_DEALS
from mus.app.core.paging import EVERYTHING
from mus.app.tournaments.style import get_style
from mus.web.common import fields, keyring
from mus.web.common.hall import Room
from mus.web.common.shared_pages import shared
from mus.web.common.tournament_page import TournamentPage
from mus.web.public.drawing import stage_drawings

blueprint = Blueprint("public", __name__)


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


@blueprint.get("/t/<t>/style")
def style(t: str) -> str:
    """Not shared, as an analysis comes with no event that would tell of it."""
    page = TournamentPage(keyring.context_for(t), t, stones=False)
    found = get_style(page.context, t, EVERYTHING)
    return page.render("public/style.html", style=found, fewest_deals=FEWEST_DEALS)
