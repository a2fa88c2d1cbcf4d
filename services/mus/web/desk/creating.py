"""What only the admin does: making a tournament or a friendly."""

from flask import Blueprint, Response, render_template

from mus.app.core.context import RequestContext
from mus.app.core.paging import Page
from mus.app.matches import friendlies
from mus.app.matches.requests import NewFriendly
from mus.app.tournaments import queries, setup
from mus.app.tournaments.requests import (
    NewTournament,
)
from mus.schemas.created import NewFriendlySchema
from mus.schemas.loading import load_as
from mus.schemas.tournament import NewTournamentSchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.desk.common import admin
from mus.web.desk.rules_form import read_rules
from mus.web.i18n import languages

blueprint = Blueprint("creating", __name__)

LISTED = 20
_PRESET_BY_LANGUAGE = {"eu": "basque", "fr": "basque"}


@page(blueprint, "/new")
def new_tournament() -> str:
    return render_template("desk/new.html", preset=_usual_preset(admin()))


@new_tournament.action
def create() -> Response:
    body = fields.given(
        name=fields.text("name"), rules=read_rules(), private=fields.ticked("private")
    )
    made = setup.create_tournament(admin(), load_as(NewTournament, NewTournamentSchema, body))
    return see(f"/t/{made.id}/desk/pairs")


@page(blueprint, "/friendlies")
def all_friendlies() -> str:
    listed = friendlies.list_friendlies(admin(), Page(LISTED, fields.cursor()))
    return render_template("desk/friendlies.html", listed=listed, preset=_usual_preset(admin()))


@all_friendlies.action
def create_friendly() -> Response:
    body = {"players": [fields.text(f"seat{seat}") for seat in range(4)], "rules": read_rules()}
    made = friendlies.create_friendly(admin(), load_as(NewFriendly, NewFriendlySchema, body))
    return see(f"/m/{made.id}/desk")


def _usual_preset(context: RequestContext) -> str:
    """The newest tournament's preset, else the one that the page's language suggests."""
    newest = queries.list_tournaments(context, queries.TournamentFilter(1, archived=True)).items
    suggested = _PRESET_BY_LANGUAGE.get(languages.current(), "standard")
    return newest[0].rules.preset if newest else suggested
