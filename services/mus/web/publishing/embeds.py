"""The standings and the draw, live, for a frame on another site."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, render_template, request

from mus.rules.refusal import Refusal
from mus.web.common import errors, keyring, security
from mus.web.common.shared_pages import share
from mus.web.common.subjects import tournament_subject
from mus.web.common.tournament_page import TournamentPage
from mus.web.public.drawing import stage_drawings
from mus.web.publishing.relinking import Destination, relinked

blueprint = Blueprint("embeds", __name__)
blueprint.after_request(security.allow_framing)


@blueprint.get("/t/<t>/embed/<any(standings, bracket):kind>")
def embed(t: str, kind: str) -> Response:
    def render() -> str:
        drawings = stage_drawings(page) if kind == "bracket" else None
        return relinked(page.render("publishing/embed.html", drawings=drawings), destination_of)

    def destination_of(address: str) -> Destination | None:
        """Other pages may not be framed, and a private tournament's would not open at all."""
        if urlsplit(address).path == request.path or address.startswith("/static/"):
            return Destination(address)
        return None if page.state.private else Destination(address, new_tab=True)

    page = TournamentPage(keyring.context_of_screen(t), t, stones=False)
    return share(tournament_subject(page), render)


def _refusal_page(refusal: Refusal, _: int) -> str:
    return render_template("publishing/refused.html", refusal=refusal)


errors.install(blueprint, _refusal_page)
