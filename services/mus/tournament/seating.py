"""The constraints on tables. A stored history is held to these, whoever got which table."""

from mus.tournament.events import TableAssigned
from mus.tournament.state import Tournament


def why_impossible(state: Tournament, event: TableAssigned) -> str | None:
    """What is wrong with this change of table, if anything."""
    fixture, table = state.fixtures.get(event.match), event.table
    if fixture is None or not fixture.live:
        return f"{event.match} is no match that is still to be played"
    if table == fixture.table:
        return f"the table of {fixture.id} does not change"
    if table is None:
        return None
    if not 1 <= table <= state.tables:
        return f"there is no table {table}"
    if occupant := state.at_table(table):
        return f"{occupant.id} is at table {table} already"
    for pair in fixture.pairs:
        others = (match for match in state.hall.engaged.get(pair, ()) if match != fixture.id)
        if any(state.fixtures[match].table for match in others):
            return f"{pair} is at another table already"
    return None
