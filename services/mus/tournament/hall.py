"""Keep the indexes of tables and live matches in step with the fixtures."""

from bisect import bisect_left
from typing import TypeVar

from mus.tournament.fixture import Fixture
from mus.tournament.indexes import Hall, Turn
from mus.tournament.persistent import Map

T = TypeVar("T", bound=str | Turn)


def reindexed(hall: Hall, old: Fixture | None, new: Fixture) -> Hall:
    seated, last_seated = hall.seated, hall.last_seated
    turns, engaged = hall.turns, hall.engaged
    was_live = old is not None and old.live
    if old and was_live and old.table:
        seated = seated.delete(old.table)
        if new.status in ("finished", "settled") and new.begun:
            last_seated = last_seated.set(old.table, new.id)
    if new.live and new.table:
        seated = seated.set(new.table, new.id)
    if was_live != new.live:
        turn = Turn(new.round, new.number, new.id, new.pairs, new.stage)
        turns = _toggled(turns, new.pairs, turn)
    if _is_engaged(old) != _is_engaged(new):
        engaged = _toggled(engaged, new.pairs, new.id)
    return Hall(seated, last_seated, turns, engaged)


def _is_engaged(fixture: Fixture | None) -> bool:
    if fixture is None or not fixture.live:
        return False
    return fixture.table is not None or fixture.status == "playing"


def _toggled(
    index: Map[str, tuple[T, ...]], pairs: tuple[str, str], item: T
) -> Map[str, tuple[T, ...]]:
    """Add the item to each pair's sorted items, or take it out if it is there."""
    for pair in pairs:
        items = index.get(pair, ())
        at = bisect_left(items, item)
        if items[at : at + 1] == (item,):
            items = items[:at] + items[at + 1 :]
        else:
            items = (*items[:at], item, *items[at:])
        index = index.set(pair, items) if items else index.delete(pair)
    return index
