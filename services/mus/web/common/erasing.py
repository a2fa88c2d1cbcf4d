"""What the forms that erase a player and a person share."""

from collections.abc import Sequence

from flask import flash
from flask_babel import gettext

from mus.web.common import fields

NAMED = 5


def other_spellings() -> tuple[str, ...]:
    return tuple(name.strip() for name in (fields.text("also") or "").split(",") if name.strip())


def tell_erased(backups: Sequence[str]) -> None:
    flash(gettext("The name is erased."))
    if backups:
        held = gettext("These backups hold the name until they are deleted:")
        # A flash travels in a cookie, which has no room for them all.
        more = ", …" if backups[NAMED:] else ""
        flash(f"{held} {', '.join(backups[:NAMED])}{more}")
