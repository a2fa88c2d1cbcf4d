"""Give out tables: never two matches at one table, nor one pair at two.

A replay gives out none. It takes them from the history, and checks them by `seating.py`.
"""

from collections.abc import Iterator
from heapq import merge

from msgspec import UNSET

from mus.rules.refusal import Conflict
from mus.tournament.commands import PlaceFixture
from mus.tournament.events import FixturePlaced, TableAssigned
from mus.tournament.handlers.decision import Decision
from mus.tournament.state import Fixture, Tournament, Turn


def fill_tables(decision: Decision, *, skipping: str | None = None) -> None:
    """Give each free table, lowest first, to the earliest match whose pairs are both free."""
    hall = decision.state.hall
    if decision.replaying or len(hall.seated) >= decision.state.tables:
        return
    free_tables = _free_tables(decision.state)
    seated = {
        pair for match in hall.seated.values() for pair in decision.state.fixtures[match].pairs
    }
    queues = [
        (turn for turn in turns if seated.isdisjoint(turn.pairs))
        for pair, turns in hall.turns.items()
        if pair not in seated
    ]
    free_pairs = len(queues)
    for turn in merge(*queues):
        if free_pairs < 2 or len(decision.state.hall.seated) == decision.state.tables:
            return
        if turn.match != skipping and _is_ready(decision.state, turn):
            decision.emit(TableAssigned(turn.match, next(free_tables)))
            free_pairs -= 2


def _free_tables(state: Tournament) -> Iterator[int]:
    return (table for table in range(1, state.tables + 1) if table not in state.hall.seated)


def _is_ready(state: Tournament, turn: Turn) -> bool:
    """Whether the match can be called. One with a date cannot: the decider has no clock."""
    fixture = state.fixtures[turn.match]
    # A ruling or an undo can put a match in play that has no table, and it still needs one.
    if fixture.status == "playing":
        busy = any(_is_seated(state, pair) for pair in turn.pairs)
    else:
        busy = any(pair in state.hall.engaged for pair in turn.pairs)
    return not busy and fixture.scheduled_at is None


def _is_seated(state: Tournament, pair: str) -> bool:
    return any(state.fixtures[match].table for match in state.hall.engaged.get(pair, ()))


def place(decision: Decision, command: PlaceFixture) -> None:
    fixture = decision.state.fixture(command.match)
    if not fixture.live:
        raise Conflict("match_over", "match {match} is over, so it cannot move", match=fixture.id)
    date = fixture.scheduled_at if command.scheduled_at is UNSET else command.scheduled_at
    put_off = date not in (None, fixture.scheduled_at) and not fixture.begun
    kept_table = None if put_off else fixture.table
    table = kept_table if command.table is UNSET else command.table
    decision.emit(FixturePlaced(fixture.id, table, date))
    if decision.replaying:
        moved = table is None or decision.state.fixtures[fixture.id].table == table
        decision.require(moved, f"{fixture.id} does not get the table that was chosen for it")
    elif table is None and fixture.table:
        decision.emit(TableAssigned(fixture.id, None))
    elif table is not None and table != fixture.table:
        _move(decision, fixture, table)
    fill_tables(decision, skipping=fixture.id if fixture.table else None)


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
    for table, match in sorted(state.hall.seated.items()):
        decision.require(table <= state.tables, f"{match} stays at a table that was removed")
        if table > state.tables and not decision.replaying:
            if state.fixtures[match].begun:
                raise _in_play(state.fixtures[match])
            decision.emit(TableAssigned(match, None))


def _in_play(fixture: Fixture) -> Conflict:
    return Conflict(
        "table_in_use",
        "match {match} is being played at table {table}",
        match=fixture.id,
        table=fixture.table,
    )
