"""The pages for screens: the hall, a scoreboard and an overlay.

Each is whole without a script. With one, it fetches `?part=1` at every live frame.
"""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, render_template, request

from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope
from mus.app.displays import live
from mus.app.displays.feeds.boards import Board, FreeTable, match_board, table_board
from mus.http.requests import context_of_query_token, current_service
from mus.http.responses import event_stream
from mus.rules.refusal import Refusal
from mus.web.common import errors, lettering, links, security
from mus.web.common.hall import Room
from mus.web.common.keyring import context_for
from mus.web.common.tournament_page import TournamentPage
from mus.web.displays.scoreboard import scoreboard_of
from mus.web.displays.slides import KINDS, slides_of

blueprint = Blueprint(
    "displays",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/displays",
)

SLIDE_SECONDS = 10
RETRY_SECONDS = 10


@blueprint.get("/t/<t>/hall")
def hall(t: str) -> str:
    page = TournamentPage(_call(t), t)
    shown = set(request.args.get("show", "").split(",")) & KINDS
    room = Room(page)
    slides = slides_of(page, room, shown or KINDS)
    position = request.args.get("page", 0, type=int) % len(slides)
    return page.render(
        "displays/hall.html",
        slide=slides[position],
        room=room,
        position=position,
        seconds=min(max(request.args.get("seconds", SLIDE_SECONDS, type=int), 2), 600),
        for_phones=_address_for_phones(page),
        **_common(f"/t/{t}/hall"),
    )


@blueprint.get("/t/<t>/tables/<int:n>/<any(board, overlay):kind>")
def table(t: str, n: int, kind: str) -> str:
    return _show(kind, table_board(_call(t), t, n), f"/t/{t}/tables/{n}/board")


@blueprint.get("/m/<m>/<any(board, overlay):kind>")
def match(m: str, kind: str) -> str:
    return _show(kind, match_board(_call(match_scope(m)), m), f"/m/{m}/board")


@blueprint.get("/t/<t>/hall/stream")
def hall_stream(t: str) -> Response:
    return event_stream(live.follow_tournament(_call(t), t))


@blueprint.get("/t/<t>/tables/<int:n>/board/stream")
def table_stream(t: str, n: int) -> Response:
    return event_stream(live.follow_table(_call(t), t, n))


@blueprint.get("/m/<m>/board/stream")
def match_stream(m: str) -> Response:
    return event_stream(live.follow_match(_call(match_scope(m)), m))


@blueprint.after_request
def _for_screens(response: Response) -> Response:
    # Signage programs and clubs' own sites show these in a frame, and there is nothing to click.
    response.headers["Content-Security-Policy"] = security.POLICY
    return response


def _refusal_screen(refusal: Refusal, status: int) -> str:
    """A screen of the kind asked for, which keeps asking until it is let in."""
    return render_template(
        "displays/refused.html",
        kind=(request.view_args or {}).get("kind", "hall"),
        refusal=refusal,
        code=status,
        retry_seconds=RETRY_SECONDS,
        **_common(request.path),
    )


errors.install(blueprint, _refusal_screen)


def _call(scope: str) -> RequestContext:
    """The request's context, from `?token=` or else the cookie.

    OBS and many a TV keep no cookies, so a viewer's token may be in the address.
    """
    token = request.args.get("token")
    if not token:
        return context_for(scope, prefer=lambda grant: grant.role == "viewer")
    return context_of_query_token(token)


def _show(kind: str, board: Board | FreeTable, followed: str) -> str:
    shown = scoreboard_of(current_service(), board)
    return render_template(f"displays/{kind}.html", board=shown, **_common(followed))


def _common(followed: str) -> dict[str, Any]:
    kept = {k: request.args[k] for k in ("token", "lang", "show", "seconds") if k in request.args}
    query = "?" + urlencode(kept) + "&" * bool(kept)
    return {
        "layout": "displays/part.html" if "part" in request.args else "displays/screen.html",
        "address": request.path + query,
        "stream": f"{followed}/stream{query}",
        "fit": lettering.fit,
    }


def _address_for_phones(page: TournamentPage) -> str | None:
    """The address for the hall's QR code. For a private tournament, only a viewer's link."""
    if not page.state.private:
        return links.public_url(f"/t/{page.state.id}")
    context = page.context
    is_viewer = context.grant is not None and context.grant.role == "viewer"
    return links.secret_link(context.token) if context.token and is_viewer else None
