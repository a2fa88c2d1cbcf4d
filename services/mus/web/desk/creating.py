"""What only the admin does: making a tournament or a friendly."""

from flask import Blueprint, Response, render_template

from mus.app.core.paging import Page
from mus.app.matches import friendlies
from mus.app.matches.requests import NewFriendly
from mus.app.tournaments import setup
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

blueprint = Blueprint("creating", __name__)

LISTED = 20


@page(blueprint, "/new")
def new_tournament() -> str:
    admin()
    return render_template("desk/new.html")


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
    return render_template("desk/friendlies.html", listed=listed)


@all_friendlies.action
def create_friendly() -> Response:
    body = {"players": [fields.text(f"seat{seat}") for seat in range(4)], "rules": read_rules()}
    made = friendlies.create_friendly(admin(), load_as(NewFriendly, NewFriendlySchema, body))
    return see(f"/m/{made.id}/desk")
