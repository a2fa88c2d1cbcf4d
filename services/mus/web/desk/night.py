"""The one screen from which the evening is run."""

from functools import partial

from flask import Blueprint, Response, flash
from flask_babel import gettext

from mus.app.core.ids import match_scope
from mus.app.core.mirrored import is_mirror
from mus.app.matches import lateness, results
from mus.app.tournaments import draws, previews, setup
from mus.app.tournaments.requests import (
    PlanQuery,
    Undrawing,
)
from mus.schemas.loading import load_as
from mus.schemas.tournament import UndrawingSchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.hall import Room
from mus.web.common.result_form import read_result
from mus.web.desk import timekeeping
from mus.web.desk.calendar import agenda_of
from mus.web.desk.called_number import draw_by_lot
from mus.web.desk.common import ask_first, correction, desk_of, let_settle, organiser
from mus.web.desk.match import announce
from mus.web.desk.undoing import done

blueprint = Blueprint("night", __name__)


@page(blueprint, "/t/<t>/desk")
def night(t: str) -> str | Response:
    desk = desk_of(t)
    if is_mirror(desk.context.service, t):
        return see(f"/t/{t}/desk/mirror")
    if desk.state.status == "open" and desk.hat:
        return see(f"/t/{t}/desk/hat")
    if desk.state.status == "open":
        return see(f"/t/{t}/desk/{'format' if desk.state.pair_count > 1 else 'pairs'}")
    plan = setup.plan_tournament(desk.context, t, PlanQuery(pairs=desk.state.field_size))
    expected = max(plan.matches, sum(len(stage.matches) for stage in desk.state.drawn.values()))
    room = Room(desk)
    return desk.render(
        "desk/night.html",
        room=room,
        expected=expected,
        agenda=agenda_of(desk),
        clocks=timekeeping.clocks_to_set(desk, room.on),
        short_of_time=timekeeping.short_of_time(desk, room.on),
        dues=lateness.games_due_at(desk.context.service, desk.state, room.on),
    )


night.action(timekeeping.set_clock)
night.action(timekeeping.award_games_due)
night.action(timekeeping.note_attendance)


@night.action
def enter_result(t: str) -> None:
    """Enter a first result. The form has no reason, so it cannot overwrite another."""
    match = fields.text("match") or ""
    context = organiser(match_scope(match))
    announce(context, results.put_result(context, match, read_result(**correction())))
    let_settle(context, t)


@night.action
def advance(t: str) -> None:
    context = organiser(t)
    draws.advance_tournament(context, t, draw_by_lot())
    let_settle(context, t)
    done(context, gettext("The next round is drawn."))


@night.action
def undraw(t: str) -> str | None:
    context, body = organiser(t), load_as(Undrawing, UndrawingSchema, correction())

    def commit() -> None:
        setup.undraw_tournament(context, t, body, shown=fields.text("latest_draw") or "")
        let_settle(context, t)
        flash(gettext("The draw is taken back."))

    preview = partial(previews.preview_undraw, context, t, body)
    return ask_first(t, gettext("Take back this draw?"), preview, commit, may_keep=False)


@blueprint.get("/t/<t>/desk/matches")
def all_matches(t: str) -> str:
    return desk_of(t).render("desk/matches.html")
