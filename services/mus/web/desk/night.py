"""The one screen from which the evening is run."""

from flask import Blueprint, Response, flash
from flask_babel import gettext

from mus.app.core.ids import match_scope
from mus.app.matches import results
from mus.app.tournaments import setup
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.hall import hall_of
from mus.web.desk.common import desk_of, let_settle, organiser
from mus.web.desk.match import announce
from mus.web.desk.results_form import read_result

blueprint = Blueprint("night", __name__)


@page(blueprint, "/t/<t>/desk")
def night(t: str) -> str | Response:
    picture = desk_of(t)
    if picture.state.status == "open":
        return see(f"/t/{t}/desk/{'format' if picture.state.pair_count > 1 else 'pairs'}")
    plan = setup.plan_tournament(picture.context, t, {"pairs": picture.state.field_size})
    expected = max(plan["matches"], len(picture.standing_matches))
    return picture.render("desk/night.html", hall=hall_of(picture), expected=expected)


@night.action
def enter_result(t: str) -> None:
    """This form has no reason, so it cannot overwrite a result that came in meanwhile."""
    match = fields.text("match") or ""
    context = organiser(match_scope(match))
    announce(context, results.put_result(context, match, read_result()))
    let_settle(context, t)


@night.action
def advance(t: str) -> None:
    context = organiser(t)
    setup.advance_tournament(context, t)
    let_settle(context, t)
    flash(gettext("The next round is drawn."))


@blueprint.get("/t/<t>/desk/matches")
def all_matches(t: str) -> str:
    return desk_of(t).render("desk/matches.html")
