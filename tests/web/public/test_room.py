"""The room, read from the state's indexes, is what a reading of every match gives."""

from random import Random
from types import SimpleNamespace

import pytest

from mus.tournament import commands as c
from mus.web.common.hall import Room
from tests.tournament.night import CEROS, KNOCKOUT, LEAGUE, Night, win

GROUPS = LEAGUE | {"groups": 2, "qualifiers": 2}
CONSOLATION = LEAGUE | {"from": {"stage": 1, "take": "rest"}}


class RoomOfIds(Room):
    def cards(self, matches):
        return list(matches)


def assert_room_is_right(night):
    state = night.state
    room = RoomOfIds(SimpleNamespace(state=state, rounds={}))
    live = sorted(night.live(), key=lambda f: (f.stage, f.round, f.number))
    on = [f for f in live if f.table or f.status == "playing"]
    busy = {pair for f in on for pair in f.pairs}
    for match in [] if state.tables else live:
        if busy.isdisjoint(match.pairs) and not match.scheduled_at:
            on.append(match)
            busy.update(match.pairs)
    waiting = [f for f in live if f not in on]
    assert room.on == [f.id for f in sorted(on, key=lambda f: (not f.table, f.table))]
    assert room.waiting(range(room.waiting_count + 1)) == [f.id for f in waiting]
    assert room.waiting_count == len(waiting)
    assert room.free_pairs == list({p: 0 for f in waiting for p in f.pairs if p not in busy})
    ready_first = sorted(waiting, key=lambda f: not busy.isdisjoint(f.pairs))
    assert room.up_next(6) == [f.id for f in ready_first[:6]]


@pytest.mark.parametrize("tables", [0, 2])
@pytest.mark.parametrize("plan", [[LEAGUE], [CEROS], [GROUPS, KNOCKOUT, CONSOLATION]])
def test_the_room_through_a_night_played_in_any_order(plan, tables):
    night, dice = Night(9, *plan, tables=tables), Random(tables)
    while live := night.live():
        match = dice.choice(live)
        if match.status == "playing" or dice.random() < 0.5:
            night.result(match, win(dice.randrange(2)))
            assert RoomOfIds(SimpleNamespace(state=night.state)).latest[0] == match.id
        elif dice.random() < 0.5:
            night.do(c.PlaceFixture(match.id, scheduled_at="2027-01-01T20:00:00Z"))
        else:
            night.do(c.BeginFixture(match.id))
        assert_room_is_right(night)
