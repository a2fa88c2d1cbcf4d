"""Announce a tournament: its date, venue and description. Or copy it for another year."""

import re

from flask import Blueprint, Response, flash
from flask_babel import gettext

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.texts import ERASED
from mus.app.tournaments import copying, queries, setup
from mus.app.tournaments.requests import TournamentChange
from mus.schemas.loading import load_as
from mus.schemas.tournament import CopySchema, TournamentChangeSchema
from mus.web.common import dates, fields
from mus.web.common.forms import page, see
from mus.web.common.keyring import context_for
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.common import desk_of
from mus.web.desk.undoing import done
from mus.web.i18n import languages

blueprint = Blueprint("announcing", __name__)

_YEAR = re.compile(r"\b(20\d\d)(?:([-–/])(\d\d))?\b")


@page(blueprint, "/t/<t>/desk/announcement")
def announcement(t: str) -> str:
    return desk_of(t).render("desk/announcement.html", erased=ERASED)


@announcement.action
def announce(t: str) -> None:
    """The time is read in the zone that is chosen beside it."""
    desk, zone = desk_of(t), fields.text("timezone") or ""
    languages.use_zone(zone)
    body = {
        "starts_at": dates.typed_date("starts_at", desk.state.announcement.starts_at),
        "venue": fields.text("venue"),
        "description": fields.text("description"),
        "timezone": zone,
    }
    setup.amend_tournament(desk.context, t, load_as(TournamentChange, TournamentChangeSchema, body))
    done(desk.context, gettext("The announcement is saved."))


@page(blueprint, "/t/<t>/desk/copy")
def copy_form(t: str) -> str:
    return TournamentPage(_creator(t), t).render("desk/copy.html", name=_next_name(t))


@copy_form.action
def copy(t: str) -> Response:
    """The front page's button sends no name, and gets the one that the form would offer."""
    body = {"name": fields.text("name") or _next_name(t), "pairs": fields.ticked("pairs")}
    made = copying.copy_tournament(_creator(t), t, load_as(copying.CopyRequest, CopySchema, body))
    flash(gettext("This is the copy. Give it a date, and check what it says."))
    return see(f"/t/{made.id}/desk/announcement")


def _creator(t: str) -> RequestContext:
    context = context_for(t)
    roles.require_creator(context)
    return context


def _next_name(t: str) -> str:
    """The name a year on: "Fiestas 2026" becomes "Fiestas 2027", and 2026-27 becomes 2027-28."""

    def later(found: re.Match[str]) -> str:
        end = f"{found[2]}{(int(found[3]) + 1) % 100:02}" if found[2] else ""
        return f"{int(found[1]) + 1}{end}"

    return _YEAR.sub(later, queries.get_tournament(_creator(t), t).name)
