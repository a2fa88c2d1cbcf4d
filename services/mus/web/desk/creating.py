"""Making a tournament, as the admin or a secretary; and a friendly, as the admin."""

from flask import Blueprint, Response, flash, render_template
from flask_babel import gettext as _

from mus.app.access import roles
from mus.app.associations import founding
from mus.app.core.context import RequestContext
from mus.app.core.paging import Page
from mus.app.matches import friendlies
from mus.app.matches.requests import NewFriendly
from mus.app.tournaments import queries, setup
from mus.app.tournaments.requests import (
    NewTournament,
)
from mus.schemas.associations import NewAssociationSchema
from mus.schemas.created import NewFriendlySchema
from mus.schemas.loading import load_as
from mus.schemas.tournament import NewTournamentSchema
from mus.tournament.views.overview import TournamentView
from mus.web.common import associations, fields, keyring
from mus.web.common.forms import page, see
from mus.web.desk.common import admin
from mus.web.desk.rules_form import read_rules
from mus.web.i18n import languages

blueprint = Blueprint("creating", __name__)

LISTED = 20
_PRESET_BY_LANGUAGE = {"eu": "basque", "fr": "basque"}


@page(blueprint, "/new")
def new_tournament() -> str:
    own = associations.administered()
    context = _creator(own)
    is_admin = roles.administers(context.grant, "")
    newest = _newest(context)
    return render_template(
        "desk/new.html",
        preset=_usual_preset(context),
        own=own,
        chosen=fields.text("association") or (newest and newest.association),
        is_admin=is_admin,
        offered=is_admin and newest is not None and not own,
    )


@new_tournament.action
def create() -> Response:
    context = _creator(associations.administered())
    body = fields.given(
        name=fields.text("name"),
        rules=read_rules(),
        private=fields.ticked("private"),
        association=fields.text("association"),
        season=fields.text("season"),
    )
    first = _first_association()
    made = setup.create_tournament(context, load_as(NewTournament, NewTournamentSchema, body))
    if first and not associations.newest().items:
        # A second write needs a key of its own.
        context.idempotency_key = context.idempotency_key and f"{context.idempotency_key}+"
        founding.create_association(context, first)
        flash(_("%(name)s is set up. Its people are reached from the front page.", name=first.name))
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


def _creator(own: list[founding.AssociationView]) -> RequestContext:
    """Act as the admin, or as the secretary of the association that was chosen, or of any."""
    ids = [each.id for each in own]
    wanted = fields.text("association")
    context = keyring.context_for(wanted if wanted in ids else next(iter(ids), None))
    roles.require_creator(context)
    return context


def _first_association() -> founding.NewAssociation | None:
    """The association that the form offered, if it was given a name."""
    if (name := fields.text("founding")) is None:
        return None
    return load_as(founding.NewAssociation, NewAssociationSchema, {"name": name, "take_in": True})


def _newest(context: RequestContext) -> TournamentView | None:
    newest = queries.list_tournaments(context, queries.TournamentFilter(1, archived=True)).items
    return newest[0] if newest else None


def _usual_preset(context: RequestContext) -> str:
    """The newest tournament's preset, else the one that the page's language suggests."""
    newest = _newest(context)
    suggested = _PRESET_BY_LANGUAGE.get(languages.current(), "standard")
    return newest.rules.preset if newest else suggested
