"""What the desk's pages share: who may see them, and asking before a change with side effects."""

from collections.abc import Callable
from contextlib import suppress

from flask import flash, request
from flask_babel import gettext

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.projections.freshness import wait_until_fresh
from mus.app.tournaments.previews import Effect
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
    """Wait for the workers, so that the next page does not change just as it is shown."""
    with suppress(Unavailable):
        wait_until_fresh(context.service, scope)


def correction() -> Json:
    """Read the organiser's reason, and the consent given on the page that showed the effect."""
    reason = fields.given(reason=fields.text("reason"))
    if request.form.get("confirmed") == "keep_draw":
        return reason | {"keep_draw": True}
    return reason | fields.given(void=request.form.getlist("void") or None)


def ask_first(
    tournament_id: str,
    title: str,
    preview: Callable[[], Effect],
    commit: Callable[[], object],
    *,
    may_keep: bool = True,
) -> str | None:
    """Render a change's effect; or, once it is confirmed, make the change and give None."""
    if fields.ticked("confirmed"):
        try:
            commit()
            return None
        except Conflict as conflict:
            # A match was begun or drawn since the organiser looked, so the effect is shown anew.
            if conflict.code not in ("would_void", "drawn_since"):
                raise
            flash(
                gettext("Nothing was done, because things changed while you looked. Check again."),
                "warning",
            )
    return show_effect(tournament_id, title, preview(), may_keep=may_keep)


def show_effect(tournament_id: str, title: str, effect: Effect, *, may_keep: bool) -> str:
    """Ask for a confirmation. `may_keep` offers to let the later matches stand."""
    desk = desk_of(tournament_id)
    return desk.render("desk/confirm.html", title=title, effect=effect, may_keep=may_keep)
