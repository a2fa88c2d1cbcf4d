"""Erase a player's name. That cannot be undone, so every text that would go is shown first."""

from flask import render_template

from mus.app.history import erasure
from mus.web.common import fields
from mus.web.common.erasing import other_spellings, tell_erased
from mus.web.desk.common import organiser


def erase(scope: str) -> str | None:
    player = fields.text("player") or ""
    confirmed = fields.ticked("confirmed")
    outcome = erasure.erase_player(
        organiser(scope),
        scope,
        player,
        erasure.ErasureRequest(other_spellings()),
        dry_run=not confirmed,
    )
    if not confirmed:
        return render_template(
            "desk/erase.html", texts=outcome.texts, backups=outcome.backups, signups=outcome.signups
        )
    tell_erased(outcome.backups)
    return None
