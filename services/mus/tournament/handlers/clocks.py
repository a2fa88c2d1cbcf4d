"""Start, pause, resume, extend or reset a round's clock. The command brings the time with it."""

from datetime import datetime

from mus.rules.refusal import Conflict, Refusal
from mus.tournament.commands import SetClock
from mus.tournament.events import ClockSet
from mus.tournament.handlers.decision import Decision
from mus.tournament.round_clock import MAX_MINUTES, ClockAction
from mus.tournament.state import Tournament


def set_clock(decision: Decision, command: SetClock) -> None:
    state, action, minutes = decision.state, command.action, command.minutes
    round_ = command.stage, command.round
    if round_ not in state.schedule.rounds:
        raise no_round()
    if not allows(state, round_, action, command.moment):
        raise _out_of_turn(state, round_, action, command.moment)
    stage = state.stages[command.stage - 1]
    if action == "start":
        minutes = minutes or stage.minutes
    _check_minutes(action, minutes, needed=action == "extend" or not stage.lateness)
    decision.emit(ClockSet(*round_, action, command.moment, minutes))


def allows(state: Tournament, round_: tuple[int, int], action: ClockAction, at: datetime) -> bool:
    clock = state.clocks.get(round_)
    return clock.allows(action, at) if clock else action == "start"


def no_round() -> Refusal:
    return Conflict("no_round", "no such round is being played")


def _out_of_turn(
    state: Tournament, round_: tuple[int, int], action: ClockAction, at: datetime
) -> Refusal:
    clock = state.clocks.get(round_)
    if clock is None:
        return Conflict("clock_not_started", "this round's clock has not been started")
    if action == "extend":
        return Conflict("no_time_limit", "this round has no time limit")
    if clock.paused_at:
        return Conflict("clock_paused", "this round's clock is paused")
    if clock.is_up(at):
        return Conflict("time_is_up", "this round's time is up; more can be added")
    return Conflict("clock_running", "this round's clock is running already")


def _check_minutes(action: ClockAction, minutes: int | None, *, needed: bool) -> None:
    if action not in ("start", "extend"):
        if minutes is not None:
            raise Refusal("wrong_minutes", "minutes go only with starting or extending a clock")
    elif (needed or minutes is not None) and not 1 <= (minutes or 0) <= MAX_MINUTES:
        raise Refusal("wrong_minutes", "say how many minutes, from 1 to {most}", most=MAX_MINUTES)
