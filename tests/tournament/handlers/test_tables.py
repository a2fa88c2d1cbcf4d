import pytest

from mus.rules.refusal import Conflict, Refusal
from mus.tournament import commands as c
from tests.tournament.night import LEAGUE, Night, numbers, win

FRIDAY = "2027-03-05T19:00:00Z"


def hall(night):
    return {fixture.table: numbers(fixture) for fixture in night.live() if fixture.table}


def move(night, first, second, **placement):
    night.do(c.PlaceFixture(night.between(first, second).id, **placement))


def test_with_no_tables_none_is_assigned():
    assert hall(Night(8)) == {}


def test_a_freed_table_goes_to_the_next_ready_match():
    night = Night(8, tables=2)
    assert hall(night) == {1: (1, 8), 2: (4, 5)}
    night.beat(4, 5)
    assert hall(night) == {1: (1, 8), 2: (2, 7)}
    assert numbers(night.state.last_at_table(2)) == (4, 5)


def test_a_table_stays_empty_rather_than_call_a_pair_that_is_playing():
    night = Night(4, LEAGUE, tables=6)
    night.beat(1, 4)
    assert hall(night) == {2: (2, 3)}


def test_two_seated_matches_trade_tables():
    night = Night(4, tables=2)
    night.begin(1, 4)
    move(night, 2, 3, table=1)
    assert hall(night) == {1: (2, 3), 2: (1, 4)}


def test_a_waiting_match_can_take_the_table_of_one_that_has_not_begun():
    night = Night(4, tables=1)
    move(night, 2, 3, table=1)
    assert hall(night) == {1: (2, 3)}


def test_a_move_never_puts_a_pair_at_two_tables():
    night = Night(3, LEAGUE, tables=2)
    move(night, 1, 2, table=2)
    assert hall(night) == {2: (1, 2)}
    night.begin(1, 2)
    for table in 1, 2:
        with pytest.raises(Conflict, match="being played at table 2"):
            move(night, 1, 3, table=table)


def test_a_table_must_exist():
    with pytest.raises(Refusal, match="no table 3"):
        move(Night(4, tables=2), 1, 4, table=3)


def test_a_match_with_a_date_gives_up_its_table_and_is_not_called():
    night = Night(4, tables=1)
    move(night, 1, 4, scheduled_at=FRIDAY)
    assert hall(night) == {1: (2, 3)}
    night.beat(2, 3)
    assert (hall(night), night.between(1, 4).scheduled_at) == ({}, FRIDAY)
    move(night, 1, 4, scheduled_at=None)
    assert hall(night) == {1: (1, 4)}


def test_tables_can_be_added_and_taken_away_unless_in_use():
    night = Night(8, tables=1)
    night.do(c.Amend(tables=3))
    night.begin(4, 5)
    night.do(c.Amend(tables=2))
    assert hall(night) == {1: (1, 8), 2: (4, 5)}
    with pytest.raises(Conflict, match="being played at table 2"):
        night.do(c.Amend(tables=1))


@pytest.mark.parametrize("settled", [False, True])
def test_a_match_whose_end_is_undone_gets_its_table_back(settled):
    night = Night(4, tables=1)
    night.do(c.ConcludeFixture("t-m1", win(0)))
    if settled:
        night.settle("t-m1", win(0))
    assert hall(night) == {1: (2, 3)}
    night.do(c.ConcludeFixture("t-m1", None))
    assert hall(night) == {1: (1, 4)}
