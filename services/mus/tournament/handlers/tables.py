"""Give out tables: never two matches at one table, nor one pair at two.

A replay gives out none. It takes them from the history, and checks them by `seating.py`.
"""

from collections.abc import Iterator
from heapq import merge

from msgspec import UNSET

from mus.rules.refusal import Conflict
from mus.tournament.clashes import dated_matches
from mus.tournament.commands import PlaceFixture
from mus.tournament.diary import due_matches, has_undated, is_due, waits_for_date
from mus.tournament.events import FixturePlaced, TableAssigned
from mus.tournament.fixture import Fixture
from mus.tournament.handlers.decision import Decision
from mus.tournament.state import Tournament


def fill_tables(decision: Decision, *, skipping: str | None = None) -> None:
    """Give out the free tables: to the matches whose time has come, then to those with no date."""
    if decision.replaying or not decision.state.tables:
        return
    _unseat_lapsed(decision)
    due = [each for each in due_matches(decision.state) if not each.table and each.id != skipping]
    awaiting = [
        each for each in due if each.booked_table and not _call(decision, each, each.booked_table)
    ]
    # A booked match that must wait keeps its table and its pairs from being called to another.
    kept_tables = {each.booked_table for each in awaiting}
    kept_pairs = {pair for each in awaiting for pair in each.pairs}
    free = [table for table in _free_tables(decision.state) if table not in kept_tables]
    for fixture in due:
        wants_one = not fixture.booked_table and kept_pairs.isdisjoint(fixture.pairs)
        if free and wants_one and _call(decision, fixture, free[0]):
            del free[0]
    if free and has_undated(decision.state):
        _call_queue(decision, free, kept_pairs, skipping)


def _unseat_lapsed(decision: Decision) -> None:
    """Free the tables of the matches that their date called, but that nobody came to play."""
    before, state = decision.before, decision.state
    if before.diary.now == state.diary.now:
        return
    for _, match in sorted(state.hall.seated.items()):
        fixture = state.fixtures[match]
        was_due = fixture.scheduled_at and is_due(before.diary, fixture.scheduled_at)
        left_alone = fixture.begun or fixture.called_by_hand
        if was_due and waits_for_date(state, fixture) and not left_alone:
            unseat(decision, match)


def _call(decision: Decision, fixture: Fixture, table: int) -> bool:
    """Seat the match if the table and both pairs are free, and say whether they were."""
    state = decision.state
    if table in state.hall.seated or table > state.tables or not _are_pairs_free(state, fixture):
        return False
    decision.emit(TableAssigned(fixture.id, table))
    return True


def _call_queue(decision: Decision, free: list[int], kept: set[str], skipping: str | None) -> None:
    """Give each free table, lowest first, to the earliest undated match whose pairs are free."""
    hall, fixtures = decision.state.hall, decision.state.fixtures
    seated = kept.union(pair for match in hall.seated.values() for pair in fixtures[match].pairs)
    queues = [
        (turn for turn in turns if seated.isdisjoint(turn.pairs))
        for pair, turns in hall.turns.items()
        if pair not in seated
    ]
    free_pairs = len(queues)
    for turn in merge(*queues):
        if free_pairs < 2 or not free:
            return
        fixture = fixtures[turn.match]
        if (
            turn.match != skipping
            and not fixture.scheduled_at
            and _call(decision, fixture, free[0])
        ):
            del free[0]
            free_pairs -= 2


def _free_tables(state: Tournament) -> Iterator[int]:
    return (table for table in range(1, state.tables + 1) if table not in state.hall.seated)


def _are_pairs_free(state: Tournament, fixture: Fixture) -> bool:
    # A ruling or an undo can put a match in play that has no table, and it still needs one.
    if fixture.status == "playing":
        return not any(_is_seated(state, pair) for pair in fixture.pairs)
    return not any(pair in state.hall.engaged for pair in fixture.pairs)


def _is_seated(state: Tournament, pair: str) -> bool:
    return any(state.fixtures[match].table for match in state.hall.engaged.get(pair, ()))


def place(decision: Decision, command: PlaceFixture) -> None:
    fixture = decision.state.fixture(command.match)
    if not fixture.live:
        raise Conflict("match_over", "match {match} is over, so it cannot move", match=fixture.id)
    date = fixture.scheduled_at if command.scheduled_at is UNSET else command.scheduled_at
    put_off = date not in (None, fixture.scheduled_at) and not fixture.begun
    booked = _is_booking(fixture, command) if command.booked is None else command.booked
    kept_table = fixture.booked_table if booked else None if put_off else fixture.table
    table = kept_table if command.table is UNSET else command.table
    redated = command.now is not None and date != fixture.scheduled_at
    decision.emit(FixturePlaced(fixture.id, table, date, command.now, booked, redated))
    if booked:
        decision.require(date is not None, f"{fixture.id} is booked without a date")
        decision.state.require_table(table or 0)
        unseat(decision, fixture.id)
    elif decision.replaying:
        moved = table is None or decision.state.fixtures[fixture.id].table == table
        decision.require(moved, f"{fixture.id} does not get the table that was chosen for it")
    elif table is None:
        unseat(decision, fixture.id)
    elif table != fixture.table:
        _move(decision, fixture, table)
    fill_tables(decision, skipping=fixture.id if fixture.table else None)


def _is_booking(fixture: Fixture, command: PlaceFixture) -> bool:
    """A table is booked if it is sent with a date to come, and stays so if only the date moves."""
    date = command.scheduled_at
    if command.table is UNSET:
        return fixture.booked_table is not None and date is not None
    is_to_come = isinstance(date, str) and command.now is not None and date > command.now
    return command.table is not None and is_to_come


def unseat(decision: Decision, match: str) -> None:
    if decision.state.fixtures[match].table and not decision.replaying:
        decision.emit(TableAssigned(match, None))


def _move(decision: Decision, fixture: Fixture, table: int) -> None:
    state = decision.state
    state.require_table(table)
    occupant = state.at_table(table)
    if occupant and fixture.table:
        decision.emit(TableAssigned(occupant.id, None))
        decision.emit(TableAssigned(fixture.id, table))
        decision.emit(TableAssigned(occupant.id, fixture.table))
    elif blocker := _seat(decision, fixture, table):
        raise _in_play(blocker)


def reseat(decision: Decision, match: str, table: int | None) -> None:
    """Give a resumed match its table back, unless another has begun there."""
    if table and table <= decision.state.tables and not decision.replaying:
        _seat(decision, decision.state.fixtures[match], table)


def _seat(decision: Decision, fixture: Fixture, table: int) -> Fixture | None:
    """Seat the match and unseat those in its way. If one of them has begun, just return it."""
    state = decision.state
    matches = [state.hall.seated.get(table)]
    matches += (match for pair in fixture.pairs for match in state.hall.engaged.get(pair, ()))
    others = (state.fixtures[m] for m in dict.fromkeys(matches) if m and m != fixture.id)
    in_the_way = [other for other in others if other.table]
    if blocker := next((other for other in in_the_way if other.begun), None):
        return blocker
    for other in in_the_way:
        decision.emit(TableAssigned(other.id, None))
    decision.emit(TableAssigned(fixture.id, table))
    return None


def clear_removed_tables(decision: Decision) -> None:
    state = decision.state
    if state.tables < decision.before.tables:
        _check_bookings(state)
    for table, match in sorted(state.hall.seated.items()):
        decision.require(table <= state.tables, f"{match} stays at a table that was removed")
        if table > state.tables and not decision.replaying:
            if state.fixtures[match].begun:
                raise _in_play(state.fixtures[match])
            decision.emit(TableAssigned(match, None))


def _check_bookings(state: Tournament) -> None:
    for fixture in dated_matches(state):
        if (fixture.booked_table or 0) > state.tables:
            raise Conflict(
                "table_booked",
                "table {table} is booked for match {match}: give that another table first",
                match=fixture.id,
                table=fixture.booked_table,
            )


def _in_play(fixture: Fixture) -> Conflict:
    return Conflict(
        "table_in_use",
        "match {match} is being played at table {table}",
        match=fixture.id,
        table=fixture.table,
    )
