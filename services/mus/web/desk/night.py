"""The one screen from which the evening is run."""

from flask import Blueprint, Response, flash
from flask_babel import gettext

from mus.app import results, tournaments
from mus.app.ids import match_scope
from mus.web import fields
from mus.web.desk.common import desk_of, let_settle, organiser
from mus.web.desk.match import announce
from mus.web.desk.results_form import read_result
from mus.web.forms import page, see
from mus.web.hall import hall_of

blueprint = Blueprint("night", __name__)


@page(blueprint, "/t/<t>/desk")
def night(t: str) -> str | Response:
    picture = desk_of(t)
    if picture.state.status == "open":
        return see(f"/t/{t}/desk/{'format' if picture.state.pair_count > 1 else 'pairs'}")
    plan = tournaments.plan_tournament(picture.call, t, {"pairs": picture.state.field_size})
    expected = max(plan["matches"], len(picture.standing_matches))
    return picture.render("desk/night.html", hall=hall_of(picture), expected=expected)


@night.action
def enter_result(t: str) -> None:
    """This form has no reason, so it cannot overwrite a result that came in meanwhile."""
    match = fields.text("match") or ""
    call = organiser(match_scope(match))
    announce(call, results.put_result(call, match, read_result()))
    let_settle(call, t)


@night.action
def advance(t: str) -> None:
    call = organiser(t)
    tournaments.advance_tournament(call, t)
    let_settle(call, t)
    flash(gettext("The next round is drawn."))


@blueprint.get("/t/<t>/desk/matches")
def all_matches(t: str) -> str:
    return desk_of(t).render("desk/matches.html")
