"""The clock and lateness at the desk: what its pages show of them, and their buttons."""

from flask_babel import gettext
from msgspec import Struct

from mus.app.core.ids import match_scope
from mus.app.matches import lateness
from mus.app.tournaments import clocks
from mus.schemas.clocks import ClockRequestSchema, LatenessAwardSchema
from mus.schemas.loading import load_as
from mus.tournament.views.clocks import ClockView, clock_views
from mus.web.common import countdown, fields
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.common import let_settle, organiser
from mus.web.desk.undoing import done


class RoundToTime(Struct, frozen=True):
    stage: int
    round: int
    title: str
    clock: ClockView | None
    """None until it is started."""

    timed: bool
    """Whether its stage says how long a match is, or what lateness costs."""


def rounds_to_time(page: TournamentPage, on: list[str]) -> list[RoundToTime]:
    """The rounds of the matches that are on, and any other whose clock is started."""
    state = page.state
    started = {(each.stage, each.round): each for each in clock_views(state)}
    rounds = {(each.stage, each.round) for each in map(state.fixture, on)} | started.keys()
    return [
        RoundToTime(
            stage=stage,
            round=number,
            title=countdown.title_of(page, stage, number),
            clock=started.get((stage, number)),
            timed=state.stages[stage - 1].is_timed,
        )
        for stage, number in sorted(rounds)
    ]


def set_clock(t: str) -> None:
    action = fields.text("clock")
    body = fields.given(
        action=action,
        minutes=fields.whole("minutes") if action in ("start", "extend") else None,
        stage=fields.whole("stage"),
        round=fields.whole("round"),
    )
    clocks.set_clock(organiser(t), t, load_as(clocks.ClockRequest, ClockRequestSchema, body))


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
