import pytest
from msgspec.structs import replace

from mus.rules.refusal import Refusal
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.clashes import clashes_among, clashes_of, dated_matches
from mus.tournament.diary import next_alarm
from mus.tournament.replay import first_fault
from mus.tournament.timetable import Timetable
from tests.tournament.night import CEROS, KNOCKOUT, LEAGUE, SWISS, Night, numbers, pair_id


def at(day, hour=19):
    return f"2027-03-{day:02}T{hour:02}:00:00Z"


NOW = at(1, 9)
FRIDAYS = Timetable(1, "2027-03-05T20:00", ("fri",), (), ((1, 3600),))


def hall(night):
    return {fixture.table: numbers(fixture) for fixture in night.live() if fixture.table}


def place(night, first, second, now=NOW, **placement):
    return night.do(c.PlaceFixture(night.between(first, second).id, now=now, **placement))


def propose(night, pair, against, date):
    return night.do(c.ProposeDate(night.between(pair, against).id, pair_id(pair), date, NOW))


def on_fridays(night, overwrite_from=None):
    night.do(c.DateStage(1, (FRIDAYS,), "Europe/Madrid", overwrite_from, NOW))
    return night


def booked_league():
    night = Night(4, LEAGUE, tables=2)
    for place_in_list, match in enumerate(night.live()):
        night.do(c.PlaceFixture(match.id, place_in_list % 2 + 1, at(7 * match.round), NOW))
    return night


def test_six_matches_with_a_table_and_a_date_to_come_take_none_until_their_time():
    night = booked_league()
    assert hall(night) == {}
    assert [match.booked_table for match in night.live()] == [1, 2] * 3
    assert night.do(c.ReachTime(at(7, 18))) == []
    for number in 1, 2, 3:
        assert next_alarm(night.state.diary) == at(7 * number)
        night.do(c.ReachTime(at(7 * number)))
        assert hall(night) == dict(enumerate(night.meetings(round=number), 1))
        night.play_out(round=number)
        assert hall(night) == {}
    assert next_alarm(night.state.diary) is None
    assert first_fault(night.events) is None


def test_a_table_alone_calls_a_booked_match_now():
    night = booked_league()
    place(night, 1, 2, table=2)
    assert (hall(night), night.between(1, 2).booked) == ({2: (1, 2)}, False)


@pytest.mark.parametrize("recorded", [True, False])
def test_a_booking_waits_for_the_match_at_its_table_and_then_comes_before_the_queue(recorded):
    night = Night(8, tables=1)
    place(night, 3, 6, table=1, scheduled_at=at(1))
    if recorded:
        night.begin(1, 8)
    night.do(c.ReachTime(at(1)))
    assert hall(night) == {1: (1, 8)}
    night.beat(1, 8)
    assert hall(night) == {1: (3, 6)}


def test_a_match_that_nobody_came_to_frees_its_table_but_one_in_play_does_not():
    night = booked_league()
    night.do(c.ReachTime(at(7)))
    night.begin(*hall(night)[2])
    assert next_alarm(night.state.diary) == at(8, 7)
    night.do(c.ReachTime(at(8, 7)))
    assert list(hall(night)) == [2]


def test_a_match_called_by_hand_keeps_its_table_when_its_date_lapses():
    night = on_fridays(Night(2, tables=2))
    night.do(c.ReachTime(at(5)))
    place(night, 1, 2, now=at(6, 6), table=2)
    night.do(c.ReachTime(at(6, 7)))
    assert hall(night) == {2: (1, 2)}


def test_a_booking_follows_its_date_and_goes_with_it():
    night = booked_league()
    table = night.between(1, 2).booked_table
    place(night, 1, 2, scheduled_at=at(30))
    assert night.between(1, 2).booked_table == table
    place(night, 1, 2, scheduled_at=None)
    assert (night.between(1, 2).booked, hall(night)) == (False, {1: (1, 2)})


def test_a_booked_table_must_exist_and_cannot_be_taken_away():
    night = booked_league()
    with pytest.raises(Refusal, match="no table 3"):
        place(night, 1, 2, table=3, scheduled_at=at(9))
    with pytest.raises(Refusal, match="table 2 is booked"):
        night.do(c.Amend(tables=1))


def test_dated_rounds_leave_their_tables_and_join_the_queue_at_their_time():
    night = on_fridays(Night(6, LEAGUE, tables=2))
    assert hall(night) == {}
    night.do(c.ReachTime(at(5)))
    assert list(hall(night).values()) == night.meetings(round=1)[:2]
    night.beat(*hall(night)[1])
    assert hall(night)[1] == night.meetings(round=1)[2]


@pytest.mark.parametrize("stage", [SWISS, CEROS, KNOCKOUT])
def test_rounds_drawn_later_get_their_dates_also_if_dated_before_any_pair_entered(stage):
    night = on_fridays(Night(0, stage, start=False))
    for _ in range(8):
        night.enter()
    night.do(c.StartTournament())
    dates = {(f.round, f.scheduled_at) for f in night.play_out().fixtures() if f.round <= 3}
    assert dates == {(1, at(5)), (2, at(12)), (3, at(19))}


def test_dating_leaves_what_has_begun_and_a_date_of_its_own_unless_told():
    night = Night(4, LEAGUE)
    night.begin(1, 4)
    place(night, 1, 2, scheduled_at=at(30))
    on_fridays(night)
    assert (night.between(1, 4).scheduled_at, night.between(1, 2).scheduled_at) == (None, at(30))
    assert on_fridays(night, overwrite_from=1).between(1, 2).scheduled_at == at(12)


def test_a_date_holds_once_both_pairs_propose_the_same():
    night = Night(2, tables=1)
    propose(night, 1, 2, at(5))
    propose(night, 2, 1, at(6))
    assert (night.between(1, 2).scheduled_at, hall(night)) == (None, {1: (1, 2)})
    assert propose(night, 2, 1, at(6)) == []
    propose(night, 1, 2, at(6))
    match = night.between(1, 2)
    assert (match.scheduled_at, match.proposals, hall(night)) == (at(6), (None, None), {})


def test_a_proposal_taken_back_or_overruled_cannot_be_agreed_to():
    night = Night(2)
    propose(night, 1, 2, at(5))
    propose(night, 1, 2, None)
    propose(night, 2, 1, at(5))
    place(night, 1, 2, scheduled_at=at(9))
    propose(night, 1, 2, at(5))
    assert night.between(1, 2).scheduled_at == at(9)


def test_no_date_is_proposed_in_the_past_or_once_play_has_begun():
    night = Night(2)
    with pytest.raises(Refusal, match="has passed"):
        propose(night, 1, 2, at(1, 8))
    night.begin(1, 2)
    with pytest.raises(Refusal, match="has begun"):
        propose(night, 1, 2, at(5))


def test_an_agreement_that_one_pair_never_gave_does_not_verify():
    night = Night(2)
    propose(night, 1, 2, at(5))
    propose(night, 2, 1, at(5))
    *before, second, agreed = night.events
    assert isinstance(agreed, e.DateAgreed) and first_fault(night.events) is None
    assert first_fault([*before, agreed])
    assert first_fault([*before, second, replace(agreed, scheduled_at=at(6))])


def test_a_table_that_release_1_0_0_took_at_once_for_a_later_date_still_verifies():
    night = Night(2, tables=2)
    stored = [e.FixturePlaced("t-m1", 2, at(5)), e.TableAssigned("t-m1", 2)]
    assert first_fault([*night.events, *stored]) is None


def test_the_verifier_needs_no_zone_data():
    night = Night(4, LEAGUE)
    night.do(c.DateStage(1, (FRIDAYS,), "Atlantis/Sunken", None, NOW))
    assert first_fault(night.events) is None


def test_matches_clash_only_if_they_share_a_pair_or_table_within_the_hour():
    night = booked_league()

    def shared():
        return {each.shared for each in clashes_among(night.state, dated_matches(night.state))}

    place(night, 1, 2, table=1, scheduled_at=at(7, 20))
    assert shared() == set()
    place(night, 1, 2, scheduled_at="2027-03-07T19:59:00Z")
    assert shared() == {pair_id(1), pair_id(2), 1}


def test_a_timed_stages_matches_clash_for_as_long_as_they_may_last():
    night = Night(3, LEAGUE | {"minutes": 90})
    place(night, 1, 2, scheduled_at=at(7, 19))
    place(night, 1, 3, scheduled_at=at(7, 20))
    assert [each.shared for each in clashes_of(night.state, night.between(1, 2))] == [pair_id(1)]
