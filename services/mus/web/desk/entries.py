"""The entry list: a pasted or uploaded list with its preview, or one pair at a time."""

from base64 import b64decode, b64encode

from flask import Blueprint, Response, abort, flash, request
from flask_babel import gettext, ngettext

from mus.app.tournaments import entries
from mus.app.tournaments.entry_lists.roster import read_roster
from mus.app.tournaments.requests import (
    NewPair,
)
from mus.rules.text import Json
from mus.schemas.loading import load_as
from mus.schemas.tournament import NewPairSchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.desk.common import desk_of, organiser
from mus.web.i18n.parameters import quote

blueprint = Blueprint("entries", __name__)


@page(blueprint, "/t/<t>/desk/pairs")
def entry_list(t: str) -> str:
    return desk_of(t).render("desk/pairs.html", preview=None)


@entry_list.action
def preview_list(t: str) -> str:
    data = fields.file_or_text("file", "list")
    preview = entries.preview_import(organiser(t), t, data)
    # A browser does not send a file twice, so the preview carries it to the confirmation.
    return desk_of(t).render(
        "desk/pairs.html", preview=preview, skipped=_skipped(data), data=b64encode(data).decode()
    )


@entry_list.action
def import_list(t: str) -> Response | None:
    count = len(entries.import_pairs(organiser(t), t, _carried()).items)
    flash(ngettext("%(num)s pair is entered.", "%(num)s pairs are entered.", count))
    return see(f"/t/{t}/desk/format") if desk_of(t).state.status == "open" else None


@entry_list.action
def add_pair(t: str) -> None:
    body = fields.given(players=player_names(), group=fields.whole("group"), **pair_details())
    pair = entries.enter_pair(organiser(t), t, load_as(NewPair, NewPairSchema, body))
    flash(gettext("Entered: %(pair)s.", pair=pair.name))


def player_names() -> list[str | None]:
    return [fields.text("first"), fields.text("second")]


def pair_details() -> Json:
    return {"name": fields.text("name"), "club": fields.text("club"), "seed": fields.whole("seed")}


def _skipped(data: bytes) -> list[str]:
    """Quote the rows that were not read as pairs. The API's preview gives only their numbers."""
    roster = read_roster(data)
    return [quote(roster.source, skipped.row) for skipped in roster.reading.skipped_rows]


def _carried() -> bytes:
    try:
        return b64decode(request.form["data"], validate=True)
    except ValueError:
        abort(400)
