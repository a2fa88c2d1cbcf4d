"""Apply the events that give matches their dates."""

from typing import Any

from msgspec.structs import replace

from mus.tournament import events as e
from mus.tournament.changes import change_fixture
from mus.tournament.diary import with_stage_dated
from mus.tournament.state import Tournament


def apply_to_diary(state: Tournament, event: e.Event) -> Tournament | None:
    """The next state, or None if the event is of another kind."""
    match event:
        case e.FixturePlaced(match, table, date, now, booked):
            booking, by_hand = table if booked else None, table is not None and not booked
            state = _dated(state, match, date, booked_table=booking, called_by_hand=by_hand)
        case e.DateProposed(match, pair, date, now):
            first, second = state.fixtures[match].proposals
            is_first = pair == state.fixtures[match].pairs[0]
            return change_fixture(
                state, match, proposals=(date, second) if is_first else (first, date)
            )
        case e.DateAgreed(match, date, now):
            state = _dated(state, match, date, called_by_hand=False, proposals=(None, None))
            state = change_fixture(state, match, date_agreed=True)
        case e.StageDated():
            return with_stage_dated(state, event)
        case e.TimeReached(now):
            pass
        case _:
            return None
    return replace(state, diary=replace(state.diary, now=now or state.diary.now))


def _dated(state: Tournament, match: str, date: str | None, /, **changes: Any) -> Tournament:
    """Give a match a date. If that is a new one, it settles whatever its pairs had proposed."""
    if date != state.fixtures[match].scheduled_at:
        changes["proposals"] = (None, None)
    return change_fixture(state, match, scheduled_at=date, **changes)
