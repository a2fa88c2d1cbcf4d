"""What the events of timekeeping do to a tournament."""

from msgspec.structs import replace

from mus.tournament import events as e
from mus.tournament.fixture import Fixture
from mus.tournament.round_clock import ClockKey, after
from mus.tournament.state import Tournament


def with_clock(state: Tournament, event: e.ClockSet | e.ClockPutBack) -> Tournament:
    key, clocks = ClockKey(event.stage, event.round, event.match), state.clocks
    if isinstance(event, e.ClockSet):
        clock = after(clocks.get(key), event.action, event.moment, event.minutes)
    else:
        clock = event.clock
    return replace(state, clocks=clocks.set(key, clock) if clock else clocks.delete(key))


def without_void_clock(state: Tournament, voided: Fixture) -> Tournament:
    """A match's clock goes with it, and a round's with its last: a redraw starts without one."""
    if (own := ClockKey(voided.stage, voided.round, voided.id)) in state.clocks:
        state = replace(state, clocks=state.clocks.delete(own))
    key = ClockKey(voided.stage, voided.round)
    if key in state.clocks and (key.stage, key.round) not in state.rounds:
        return replace(state, clocks=state.clocks.delete(key))
    return state


def with_attendance(state: Tournament, event: e.AttendanceNoted) -> Tournament:
    if not event.present:
        return replace(state, attended=state.attended.delete(event.match))
    date = state.fixtures[event.match].scheduled_at
    return replace(state, attended=state.attended.set(event.match, date))
