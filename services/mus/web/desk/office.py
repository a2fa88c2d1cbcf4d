"""The back office: secret links, things to print, screens, and the records."""

from flask import Blueprint, Response, flash
from flask_babel import gettext

from mus.app.access import tokens
from mus.app.core.paging import EVERYTHING
from mus.app.history import audit
from mus.schemas.loading import load_as
from mus.schemas.tokens import NewTokenSchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.desk.common import desk_of, organiser

blueprint = Blueprint("office", __name__)


@page(blueprint, "/t/<t>/desk/links")
def links(t: str) -> str:
    desk = desk_of(t)
    handed_out = tokens.list_tokens(desk.context, t, EVERYTHING).items
    shown = next((each for each in handed_out if each.id == fields.text("show")), None)
    return desk.render("desk/links.html", tokens=handed_out, shown=shown)


@links.action
def hand_out(t: str) -> Response:
    role = fields.text("role")
    body = fields.given(
        role=role,
        label=fields.text("label"),
        table=fields.whole("table") if role == "table" else None,
        pair=fields.text("pair") if role == "pair" else None,
    )
    made = tokens.create_token(organiser(t), t, load_as(tokens.NewToken, NewTokenSchema, body))
    return see(f"/t/{t}/desk/links?show={made.id}")


@links.action
def revoke(t: str) -> Response:
    tokens.revoke_token(organiser(t), t, fields.text("token") or "")
    flash(gettext("The link no longer works."))
    return see(f"/t/{t}/desk/links")


@blueprint.get("/t/<t>/desk/print")
def things_to_print(t: str) -> str:
    return desk_of(t).render("desk/print.html")


@blueprint.get("/t/<t>/desk/records")
def records(t: str) -> str:
    desk = desk_of(t)
    return desk.render("desk/records.html", audit=audit.audit_tournament(desk.context, t))
