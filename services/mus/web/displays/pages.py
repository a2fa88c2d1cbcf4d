"""The pages for screens: the hall, a scoreboard and an overlay.

Each is whole without a script. With one, it follows `?part=1`, the picture alone.
"""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, render_template, request

from mus.app.associations.seasons.rankings import SeasonLeaders, leaders_around
from mus.app.core.ids import match_scope
from mus.app.displays import live
from mus.app.displays.feeds.boards import Board, FreeTable, board_at_table, board_of
from mus.app.displays.feeds.tables import look_at_table, readable_table
from mus.app.matches.queries import readable_match
from mus.http.requests import current_service
from mus.http.responses import event_stream
from mus.rules.refusal import Refusal
from mus.web.common import errors, lettering, links, security
from mus.web.common.hall import Room
from mus.web.common.keyring import context_of_screen
from mus.web.common.shared_pages import share
from mus.web.common.subjects import Subject, tournament_subject, versions_of
from mus.web.common.tournament_page import TournamentPage
from mus.web.displays.chance_bar import percentages
from mus.web.displays.scoreboard import scoreboard_of
from mus.web.displays.slides import KINDS, ROWS, slides_of

blueprint = Blueprint(
    "displays",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/displays",
)
blueprint.after_request(security.allow_framing)
blueprint.add_app_template_filter(percentages)

SLIDE_SECONDS = 10
RETRY_SECONDS = 10
KEPT_ARGUMENTS = ("token", "lang", "show", "seconds", "chance")


@blueprint.get("/t/<t>/hall")
def hall(t: str) -> Response:
    page = TournamentPage(context_of_screen(t), t)
    for_phones = _address_for_phones(page)
    subject = tournament_subject(page, for_phones)
    leaders = leaders_around(page.context.service, t, 2 * ROWS) if "season" in _kinds() else None
    if leaders:
        # Other tournaments change a season, and this one's stream does not tell of that.
        subject = replace(subject, stamp=(subject.stamp, leaders), fleeting=True)
    return share(subject, partial(_slide, page, for_phones, leaders))


def _kinds() -> frozenset[str]:
    return KINDS.intersection(request.args.get("show", "").split(",")) or KINDS


def _slide(page: TournamentPage, for_phones: str | None, leaders: SeasonLeaders | None) -> str:
    room = Room(page)
    slides = slides_of(page, room, _kinds(), leaders)
    position = request.args.get("page", 0, type=int) % len(slides)
    return page.render(
        "displays/hall.html",
        slide=slides[position],
        room=room,
        position=position,
        seconds=min(max(request.args.get("seconds", SLIDE_SECONDS, type=int), 2), 600),
        for_phones=for_phones,
        **_common(),
    )


@blueprint.get("/t/<t>/tables/<int:n>/<any(board, overlay):kind>")
def table(t: str, n: int, kind: str) -> Response:
    context = context_of_screen(t)
    service, tournament = context.service, readable_table(context, t, n)
    found, lingering = look_at_table(service, tournament, n)
    versions = versions_of(found) if found else {t: tournament.seq}
    subject = Subject(context, t, tournament.private, versions, None, fleeting=lingering)
    return _show(kind, board_at_table(service, tournament, n, found), subject)


@blueprint.get("/m/<m>/<any(board, overlay):kind>")
def match(m: str, kind: str) -> Response:
    context = context_of_screen(match_scope(m))
    found = readable_match(context, m)
    subject = Subject(context, found.scope, found.private, versions_of(found), None)
    return _show(kind, board_of(context.service, found), subject)


# These three are for a screen that was opened before an upgrade, and is never reloaded.
@blueprint.get("/t/<t>/hall/stream")
def hall_stream(t: str) -> Response:
    return event_stream(live.follow_tournament(context_of_screen(t), t, for_page=True))


@blueprint.get("/t/<t>/tables/<int:n>/board/stream")
def table_stream(t: str, n: int) -> Response:
    return event_stream(live.follow_table(context_of_screen(t), t, n, for_page=True))


@blueprint.get("/m/<m>/board/stream")
def match_stream(m: str) -> Response:
    return event_stream(live.follow_match(context_of_screen(match_scope(m)), m, for_page=True))


def _refusal_screen(refusal: Refusal, status: int) -> str:
    """A screen of the kind asked for, which keeps asking until it is let in."""
    return render_template(
        "displays/refused.html",
        kind=(request.view_args or {}).get("kind", "hall"),
        refusal=refusal,
        code=status,
        retry_seconds=RETRY_SECONDS,
        **_common(),
    )


errors.install(blueprint, _refusal_screen)


def _show(kind: str, board: Board | FreeTable, subject: Subject) -> Response:
    shown = scoreboard_of(current_service(), board)
    subject = replace(
        subject, stamp=shown, fleeting=subject.fleeting or shown.showdown, urgent=True
    )
    return share(
        subject, lambda: render_template(f"displays/{kind}.html", board=shown, **_common())
    )


def _common() -> dict[str, Any]:
    kept = {k: request.args[k] for k in KEPT_ARGUMENTS if k in request.args}
    query = "?" + urlencode(kept) + "&" * bool(kept)
    return {
        "layout": "displays/part.html" if "part" in request.args else "displays/screen.html",
        "address": request.path + query,
        "fit": lettering.fit,
        "chance_asked": request.args.get("chance"),
    }


def _address_for_phones(page: TournamentPage) -> str | None:
    """The address for the hall's QR code. For a private tournament, only a viewer's link."""
    if not page.state.private:
        return links.public_url(f"/t/{page.state.id}")
    context = page.context
    is_viewer = context.grant is not None and context.grant.role == "viewer"
    return links.secret_link(context.token) if context.token and is_viewer else None
