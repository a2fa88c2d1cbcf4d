"""The regulations as a tab of the tournament, and on paper."""

from flask import Blueprint, Response

from mus.web.common.keyring import context_for
from mus.web.common.shared_pages import shared
from mus.web.common.tournament_page import TournamentPage
from mus.web.regulations.articles import articles

blueprint = Blueprint("regulations", __name__)


@blueprint.get("/t/<t>/rules")
def rules(t: str) -> Response:
    page = TournamentPage(context_for(t), t)
    return shared(page, lambda: page.render("public/rules.html", articles=articles(page)))


@blueprint.get("/t/<t>/print/rules")
def printed_rules(t: str) -> str:
    page = TournamentPage(context_for(t), t)
    return page.render("print/rules.html", articles=articles(page))
