"""The scorer's pages: choose a match, and enter its result."""

from flask import Blueprint, Response, abort

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope, tournament_scope
from mus.app.matches import queries, results
from mus.web.common.forms import page, see
from mus.web.common.hall import Room
from mus.web.common.keyring import context_for
from mus.web.common.result_form import read_result
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.common import let_settle
from mus.web.desk.match import announce

blueprint = Blueprint("scorer", __name__)


@page(blueprint, "/t/<t>/score")
def matches_to_score(t: str) -> str:
    shown = TournamentPage(_scorer(tournament_scope(t)), t)
    return shown.render("desk/scorer.html", room=Room(shown))


@page(blueprint, "/m/<m>/score")
def match_to_score(m: str) -> str:
    context = _scorer(match_scope(m))
    shown = TournamentPage(context, queries.get_match(context, m).tournament or abort(404))
    return shown.render("desk/scorer_match.html", match=shown.matches[m])


@match_to_score.action
def enter_result(m: str) -> Response:
    scope = match_scope(m)
    context = _scorer(scope)
    announce(context, results.put_result(context, m, read_result()))
    let_settle(context, scope)
    return see(f"/t/{scope}/score")


def _scorer(scope: str) -> RequestContext:
    context = context_for(scope, prefer=lambda grant: roles.enters_results(grant, scope))
    roles.require_results_desk(context, scope)
    return context
