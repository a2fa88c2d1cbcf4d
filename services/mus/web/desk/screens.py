"""The Screens page: the addresses to open on a TV or in a broadcast."""

from urllib.parse import urlencode

from flask import Blueprint

from mus.app.access.tokens import screen_token
from mus.web.desk.common import desk_of

blueprint = Blueprint("screens", __name__)


@blueprint.get("/t/<t>/desk/screens")
def screens(t: str) -> str:
    desk = desk_of(t)
    query = "?" + urlencode({"token": screen_token(desk.context, t)}) if desk.state.private else ""
    return desk.render("desk/screens.html", query=query)
