"""The clock and lateness at the desk: what its pages show of them, and their buttons."""

from flask_babel import gettext
from msgspec import Struct

from mus.app.core.ids import match_scope
from mus.app.matches import lateness
from mus.app.tournaments import clocks
from mus.schemas.clocks import ClockRequestSchema, LatenessAwardSchema
from mus.schemas.loading import load_as
from mus.tournament.round_clock import ClockKey
from mus.tournament.views.clocks import ClockView, came_after_the_start, clock_views
from mus.web.common import countdown, fields
from mus.web.common.interventions import action_told, attendance_told
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.common import let_settle, organiser
from mus.web.desk.undoing import done


class ClockToSet(Struct, frozen=True):
    key: ClockKey
    title: str
    clock: ClockView | None
    """None until it is started."""

    timed: bool
    """Whether its stage says how long a match is, or what lateness costs."""


def clocks_to_set(page: TournamentPage, on: list[str]) -> list[ClockToSet]:
    """The clocks of the matches that are on, and any other that is started."""
    state = page.state
    started = {ClockKey(each.stage, each.round, each.match): each for each in clock_views(state)}
    keys = {state.clock_key(each) for each in map(state.fixture, on)} | started.keys()
    return [
        ClockToSet(key, _title(page, key), started.get(key), state.stages[key.stage - 1].is_timed)
        for key in sorted(keys, key=ClockKey.order)
    ]


def _title(page: TournamentPage, key: ClockKey) -> str:
    if key.match:
        return " – ".join(page.matches[key.match].names)
    return countdown.title_of(page, key.stage, key.round)


def short_of_time(page: TournamentPage, matches: list[str]) -> set[str]:
    """Those of the matches to which the desk offers a clock of their own."""
    return {each for each in matches if came_after_the_start(page.state, page.state.fixture(each))}


def set_clock(t: str) -> None:
    context, action = organiser(t), fields.text("clock")
    body = fields.given(
        action=action,
        minutes=fields.whole("minutes") if action in ("start", "extend") else None,
        stage=fields.whole("stage"),
        round=fields.whole("round"),
        match=fields.text("match"),
    )
    clocks.set_clock(context, t, load_as(clocks.ClockRequest, ClockRequestSchema, body))
    done(context, f"{action_told(action or '')}.")


def note_attendance(**_: object) -> None:
    match = fields.text("match") or ""
    context, present = organiser(match_scope(match)), fields.ticked("present")
    lateness.note_attendance(context, match, lateness.Attendance(present))
    done(context, f"{attendance_told(present)}.")


def award_games_due(**_: object) -> None:
    match = fields.text("match") or ""
    context = organiser(match_scope(match))
    body = fields.given(
        late=fields.whole("late"), games=fields.whole("games"), reason=gettext("Late to the table")
    )
    award = load_as(lateness.LatenessAward, LatenessAwardSchema, body)
    lateness.award_games_due(context, match, award)
    done(context, gettext("The games due are awarded."))
    let_settle(context, match_scope(match))
