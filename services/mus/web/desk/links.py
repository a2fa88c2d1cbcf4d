"""The Links page: hand out secret links, show them again and revoke them."""

from flask import Blueprint, Response, flash
from flask_babel import ngettext

from mus.app.access import tokens
from mus.schemas.loading import load_as
from mus.schemas.tokens import NewTokenSchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.desk.common import desk_of, organiser

blueprint = Blueprint("links", __name__)


@page(blueprint, "/t/<t>/desk/links")
def links(t: str) -> str:
    desk = desk_of(t)
    handed_out = tokens.list_links(desk.context, t)
    shown = next((each for each in handed_out if each.id == fields.text("show")), None)
    made = tokens.made_with(desk.context, t, shown.id) if shown else ()
    return desk.render(
        "desk/links.html",
        tokens=handed_out,
        shown=shown,
        made=[each for each in handed_out if each.id in made],
    )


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
    token, cascade = fields.text("token") or "", fields.ticked("cascade")
    count = 1 + len(tokens.revoke_token(organiser(t), t, token, cascade=cascade).also_revoked)
    flash(ngettext("%(num)s link no longer works.", "%(num)s links no longer work.", count))
    return see(f"/t/{t}/desk/links")
