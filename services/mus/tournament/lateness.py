"""How long a match has waited for a pair. Nothing follows from it until the organiser rules."""

from datetime import datetime, timedelta

from mus.tournament.fixture import Fixture
from mus.tournament.round_clock import ClockKey
from mus.tournament.state import Tournament


def is_attended(state: Tournament, fixture: Fixture) -> bool:
    """Whether the organiser has seen both pairs at the table. That lapses with a new date."""
    return fixture.id in state.attended and state.attended[fixture.id] == fixture.scheduled_at


def minutes_late(state: Tournament, fixture: Fixture, now: datetime) -> int | None:
    """Whole minutes since the match was due; None if it is not due yet.

    It is due at the latest of its round's start, its call to a table and its date.
    """
    shared = state.clocks.get(ClockKey(fixture.stage, fixture.round))
    clock = shared or state.clocks.get(state.clock_key(fixture))
    awaits_clock = clock is None and state.stages[fixture.stage - 1].minutes
    awaits_table = state.tables and not (fixture.table or fixture.scheduled_at)
    if awaits_clock or awaits_table or is_attended(state, fixture):
        return None
    moments = (state.called_at.get(fixture.id) if fixture.table else None, fixture.scheduled_at)
    due = [datetime.fromisoformat(moment) for moment in moments if moment]
    if clock:
        due.append(clock.started_at)
        now = clock.paused_at or now
    return (now - max(due)) // timedelta(minutes=1) if due and max(due) <= now else None
