"""Erase a player's name. That cannot be undone, so every text that would go is shown first."""

from flask import flash, render_template
from flask_babel import gettext

from mus.app.history import erasure
from mus.web.common import fields
from mus.web.desk.common import organiser

NAMED = 5


def erase(scope: str) -> str | None:
    player = fields.text("player") or ""
    also = [name.strip() for name in (fields.text("also") or "").split(",") if name.strip()]
    confirmed = fields.ticked("confirmed")
    outcome = erasure.erase_player(
        organiser(scope), scope, player, erasure.ErasureRequest(tuple(also)), dry_run=not confirmed
    )
    if not confirmed:
        return render_template(
            "desk/erase.html", texts=outcome.texts, backups=outcome.backups, signups=outcome.signups
        )
    flash(gettext("The name is erased."))
    if outcome.backups:
        held = gettext("These backups hold the name until they are deleted:")
        # A flash travels in a cookie, which has no room for them all.
        more = ", …" if outcome.backups[NAMED:] else ""
        flash(f"{held} {', '.join(outcome.backups[:NAMED])}{more}")
    return None
