"""The list of automatic backups."""

from flask import Blueprint, render_template

from mus.app.history.backups import list_backups
from mus.store.backups import KEPT
from mus.web.desk.common import admin

blueprint = Blueprint("backups", __name__)


@blueprint.get("/backups")
def backups() -> str:
    return render_template("desk/backups.html", backups=list_backups(admin()), kept=KEPT)
