"""What the desk's pages share: who may see them, and asking before a change with side effects."""

from collections.abc import Callable
from contextlib import suppress

from flask import request

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.projections.freshness import wait_until_fresh
from mus.rules.refusal import Conflict, Unavailable
from mus.rules.text import Json
from mus.web.common import fields
from mus.web.common.keyring import context_for
from mus.web.common.tournament_page import TournamentPage


def organiser(scope: str) -> RequestContext:
    context = context_for(scope)
    roles.require_organiser(context, scope)
    return context


def admin() -> RequestContext:
    context = context_for()
    roles.require_admin(context)
    return context


def desk_of(tournament_id: str) -> TournamentPage:
    return TournamentPage(organiser(tournament_id), tournament_id)


def let_settle(context: RequestContext, scope: str) -> None:
    """So that the next page does not rearrange itself under the organiser's finger."""
    with suppress(Unavailable):
        wait_until_fresh(context.service, scope)


def consent() -> Json:
    """What the organiser chose on the page that showed the effect."""
    if request.form.get("confirmed") == "keep_draw":
        return {"keep_draw": True}
    return fields.given(void=request.form.getlist("void") or None)


def ask_first(
    tournament_id: str, title: str, preview: Callable[[], Json], commit: Callable[[], object]
) -> str | None:
    """The page that shows the effect, or None once the change is confirmed and made."""
    if fields.ticked("confirmed"):
        try:
            commit()
            return None
        except Conflict as conflict:
            # A match has begun since the organiser looked, so they are shown the effect anew.
            if conflict.code != "would_void":
                raise
    return desk_of(tournament_id).render("desk/confirm.html", title=title, effect=preview())
