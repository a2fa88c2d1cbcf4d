"""The front page: the tournaments that are on, coming and past."""

from collections.abc import Collection
from typing import get_args

from flask import Blueprint, Response, render_template

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.kinds import TOURNAMENT
from mus.app.tournaments import queries
from mus.tournament.views.overview import TournamentStatus, TournamentView
from mus.web.common import fields, keyring
from mus.web.common.forms import see

blueprint = Blueprint("home", __name__)

LISTED = 30
"""The newest so many are read and then sorted, so the page costs the same however many exist."""

LOOKED_BACK = 200


@blueprint.get("/")
def home() -> str | Response:
    context, wanted = keyring.context_for(), _wanted()
    listed = queries.list_tournaments(context, wanted)
    is_admin = roles.organises(context.grant, "")
    if is_admin and not listed.items and wanted.cursor is None and not _any_tournament(context):
        return see("/new")
    older = _older_unfinished(context, wanted, listed.next)
    found = [*filter(wanted.admits, _own_private()), *listed.items, *older]
    shown = {each.id: each for each in found}
    return render_template(
        "public/home.html",
        shelves=_by_status(shown.values()),
        more=listed.next,
        is_admin=is_admin,
        wanted=wanted,
    )


def _wanted() -> queries.TournamentFilter:
    status = fields.text("status")
    return queries.TournamentFilter(
        LISTED,
        fields.cursor(),
        status=status if status in get_args(TournamentStatus) else None,
        q=(fields.text("q") or "")[:200],
        archived=fields.text("archived") == "true",
    )


def _older_unfinished(
    context: RequestContext, wanted: queries.TournamentFilter, cursor: str | None
) -> list[TournamentView]:
    """A league, or a final announced long ago, belongs on the first page until it is over."""
    if cursor is None or wanted.cursor is not None or wanted.status or wanted.q:
        return []
    older = queries.list_tournaments(context, queries.TournamentFilter(LOOKED_BACK, int(cursor)))
    shelves = _by_status(older.items)
    return [*shelves["running"], *shelves["open"]][:LISTED]


def _by_status(shown: Collection[TournamentView]) -> dict[str, list[TournamentView]]:
    """Those that are coming go by their dates, soonest first. Otherwise the newest leads."""
    on, coming, past = (
        [each for each in shown if each.status == status]
        for status in ("running", "open", "finished")
    )
    coming.sort(key=lambda each: (each.starts_at is None, each.starts_at or ""))
    return {"running": on, "open": coming, "finished": past}


def _any_tournament(context: RequestContext) -> bool:
    return bool(queries.list_tournaments(context, queries.TournamentFilter(1, archived=True)).items)


def _own_private() -> list[TournamentView]:
    """The private tournaments that this browser holds tokens for, each read with its own."""
    scopes = {grant.scope: None for _, grant in keyring.held_anywhere() if grant.role != "signup"}
    own = (
        queries.get_tournament(keyring.context_for(t), t)
        for t in scopes
        if t and TOURNAMENT.matches(t)
    )
    return [tournament for tournament in own if tournament.private]
