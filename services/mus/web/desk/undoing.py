"""The Undo button that follows each action, and what it does."""

from flask import flash, request
from flask_babel import gettext

from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope
from mus.app.tournaments import undoing
from mus.rules.refusal import Conflict
from mus.web.common import fields
from mus.web.common.keyring import context_for
from mus.web.desk.common import let_settle, show_effect


def done(context: RequestContext, notice: str) -> None:
    """Say on the next page what the request did, with an Undo button if it can be undone."""
    offer = f"undo {context.actor} {context.idempotency_key}"
    flash(notice, offer if undoing.can_undo(context) else "message")


def undo_action(t: str = "", m: str = "", **_: object) -> str | None:
    """Undo at once; or, if that would void a match, show the effect first."""
    scope, actor = t or match_scope(m), fields.text("actor")
    context = context_for(scope, prefer=lambda grant: grant.id == actor)
    asked = undoing.UndoRequest(
        key=fields.text("of") or "",
        reason=gettext("Undone at the desk"),
        void=tuple(request.form.getlist("void")),
        confirmed=fields.ticked("confirmed"),
    )
    try:
        pairs_back = undoing.undo(context, scope, asked)
    except Conflict as conflict:
        if conflict.code != "would_void":
            raise
        effect = undoing.preview_undo(context, scope, asked)
        return show_effect(scope, gettext("Undo it?"), effect, may_keep=False)
    let_settle(context, scope)
    flash(gettext("It is undone."))
    if pairs_back:
        flash(gettext("The pair’s old link no longer works, so print its slip again."), "warning")
    return None
