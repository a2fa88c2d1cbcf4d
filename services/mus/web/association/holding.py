"""Move a tournament into an association, or out of one."""

from flask import Blueprint, Response, flash, render_template
from flask_babel import gettext as _

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.tournaments import queries, setup
from mus.app.tournaments.requests import TournamentChange
from mus.schemas.loading import load_as
from mus.schemas.tournament import TournamentChangeSchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.keyring import context_for

blueprint = Blueprint("holding", __name__)


@page(blueprint, "/t/<t>/desk/association")
def holder(t: str) -> str:
    tournament = queries.get_tournament(_mover(t), t)
    return render_template("association/holding.html", tournament=tournament)


@holder.action
def move(t: str) -> Response:
    context, body = _mover(t), {"association": fields.text("association")}
    moved = setup.amend_tournament(
        context, t, load_as(TournamentChange, TournamentChangeSchema, body)
    )
    flash(_("The settings are saved."))
    is_still_theirs = moved.association or roles.administers(context.grant, "")
    return see(f"/t/{t}/desk/settings" if is_still_theirs else "/")


def _mover(tournament_id: str) -> RequestContext:
    """The admin, or the secretary of the tournament's own association."""
    context = context_for(tournament_id)
    roles.require_organiser(context, tournament_id)
    roles.require_creator(context)
    return context
