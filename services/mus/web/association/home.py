"""The list of associations, and each one's tournaments."""

from flask import Blueprint, Response, render_template

from mus.app.access import roles
from mus.app.associations import founding, reading
from mus.app.core.paging import Page
from mus.schemas.associations import NewAssociationSchema
from mus.schemas.loading import load_as
from mus.web.association.common import render
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.keyring import context_for

blueprint = Blueprint("home", __name__)

LISTED = 50


@page(blueprint, "/associations")
def associations() -> str:
    context = context_for()
    listed = founding.list_associations(context, Page(LISTED, fields.cursor()))
    is_admin = roles.administers(context.grant, "")
    return render_template("association/all.html", listed=listed, is_admin=is_admin)


@associations.action
def found() -> Response:
    context = context_for()
    roles.require_admin(context)
    body = fields.given(name=fields.text("name"), take_in=fields.ticked("take_in"))
    new = load_as(founding.NewAssociation, NewAssociationSchema, body)
    return see(f"/a/{founding.create_association(context, new).id}/settings")


@blueprint.get("/a/<a>")
def tournaments(a: str) -> str:
    context = context_for(a)
    listed = reading.list_held(context, a, Page(LISTED, fields.cursor()))
    return render(context, a, "association/tournaments.html", listed=listed)
