"""Set a clock, and note who is not late. A command brings the time with it."""

from datetime import datetime

from mus.rules.refusal import Conflict, Refusal
from mus.tournament.commands import NoteAttendance, PutClockBack, SetClock
from mus.tournament.events import AttendanceNoted, ClockPutBack, ClockSet
from mus.tournament.handlers.decision import Decision
from mus.tournament.lateness import is_attended
from mus.tournament.round_clock import MAX_MINUTES, ClockAction, ClockKey
from mus.tournament.state import Tournament


def set_clock(decision: Decision, command: SetClock) -> None:
    state, action, minutes = decision.state, command.action, command.minutes
    key = _key(state, command)
    if not allows(state, key, action, command.moment):
        raise _out_of_turn(state, key, action, command.moment)
    stage = state.stages[command.stage - 1]
    if action == "start":
        minutes = minutes or stage.minutes
    _check_minutes(action, minutes, needed=action == "extend" or not stage.lateness)
    decision.emit(ClockSet(key.stage, key.round, action, command.moment, minutes, key.match))


def put_clock_back(decision: Decision, command: PutClockBack) -> None:
    key = _key(decision.state, command)
    if decision.state.clocks.get(key) != command.clock:
        decision.emit(ClockPutBack(*key, command.clock))


def note_attendance(decision: Decision, command: NoteAttendance) -> None:
    fixture = decision.state.fixture(command.match)
    if fixture.live and is_attended(decision.state, fixture) != command.present:
        decision.emit(AttendanceNoted(fixture.id, command.present))


def _key(state: Tournament, command: SetClock | PutClockBack) -> ClockKey:
    round_ = command.stage, command.round
    fixture = state.fixture(command.match) if command.match else None
    if round_ not in state.rounds or (fixture and (fixture.stage, fixture.round) != round_):
        raise no_round()
    return ClockKey(*round_, command.match)


def allows(state: Tournament, key: ClockKey, action: ClockAction, at: datetime) -> bool:
    clock = state.clocks.get(key)
    return clock.allows(action, at) if clock else action == "start"


def no_round() -> Refusal:
    return Conflict("no_round", "no such round is being played")


def _out_of_turn(state: Tournament, key: ClockKey, action: ClockAction, at: datetime) -> Refusal:
    clock = state.clocks.get(key)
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
