"""The desk's calendar: dating a stage's rounds, and the dates that need the organiser."""

from itertools import islice

from babel.dates import get_day_names
from flask import Blueprint, abort, request
from flask_babel import gettext
from msgspec import Struct

from mus.app.core.lookup import names_in
from mus.app.core.slices import sliced
from mus.app.tournaments import setup
from mus.app.tournaments.calendar import rounds
from mus.app.tournaments.calendar.warnings import DateWarning, clash_warnings
from mus.app.tournaments.requests import TournamentChange
from mus.schemas.calendar import SchedulingSchema
from mus.schemas.loading import load_as
from mus.schemas.tournament import TournamentChangeSchema
from mus.tournament.clashes import clashes_among, dated_matches
from mus.tournament.timetable import WEEKDAYS
from mus.tournament.views.dates import stage_dates
from mus.web.common import dates, fields
from mus.web.common.forms import page
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.common import desk_of, organiser
from mus.web.desk.undoing import done
from mus.web.i18n import languages

blueprint = Blueprint("calendar", __name__)

COMING_MATCHES = 1000
"""How far ahead the night's screen looks for clashes, since it is drawn anew at each result."""


class Agenda(Struct, frozen=True):
    clashes: list[DateWarning]
    proposed: list[str]
    """The matches for which a pair has proposed a date."""


def agenda_of(desk: TournamentPage, most: int | None = COMING_MATCHES) -> Agenda:
    state = desk.state
    clashes = clashes_among(state, sliced(islice(dated_matches(state), most)))
    warnings = clash_warnings(state, clashes, names_in(desk.context.service, state))
    return Agenda(warnings, list(state.diary.proposed))


@page(blueprint, "/t/<t>/desk/calendar")
def calendar(t: str) -> str:
    return _render(desk_of(t))


@calendar.action
def schedule(t: str) -> str | None:
    """Show the dates that the form gives; or, by the button under those, save them."""
    context, saving = organiser(t), fields.ticked("save")
    body = fields.given(
        stage=_stage(),
        first=fields.text("first"),
        timezone=fields.text("timezone"),
        weekdays=request.form.getlist("weekdays"),
        skip=[day for day in request.form.getlist("skip") if day],
        from_round=fields.whole("from_round"),
        overwrite=fields.ticked("overwrite"),
    )
    asked = load_as(rounds.Scheduling, SchedulingSchema, body)
    dated = rounds.schedule_stage(context, t, asked, dry_run=not saving)
    if saving:
        done(context, gettext("The dates are saved."))
        return None
    desk = desk_of(t)
    languages.use_zone(asked.timezone)
    return _render(desk, dated)


@calendar.action
def unschedule(t: str) -> None:
    context = organiser(t)
    rounds.unschedule_stage(context, t, rounds.StageChoice(_stage()))
    done(context, gettext("The rounds have no dates."))


@calendar.action
def set_zone(t: str) -> None:
    context, body = organiser(t), {"timezone": fields.text("timezone") or ""}
    setup.amend_tournament(context, t, load_as(TournamentChange, TournamentChangeSchema, body))
    done(context, gettext("The settings are saved."))


def _stage() -> int:
    return request.args.get("stage", 1, int)


def _render(desk: TournamentPage, preview: rounds.DatedStage | None = None) -> str:
    state, stage = desk.state, _stage()
    if not 1 <= stage <= len(state.stages):
        abort(404)
    timetables, names = state.diary.timetables.get(stage), get_day_names(locale=languages.current())
    timetable = timetables[-1] if timetables else None
    skip = request.form.getlist("skip") if "first" in request.form else timetable and timetable.skip
    return desk.render(
        "desk/calendar.html",
        stage=stage,
        timetable=timetable,
        preview=preview,
        dated=preview or stage_dates(state, stage),
        skip=sorted({day for day in skip or () if day}),
        agenda=agenda_of(desk, None),
        weekdays=[(day, names[number]) for number, day in enumerate(WEEKDAYS)],
        zones=dates.zone_choices(),
    )
