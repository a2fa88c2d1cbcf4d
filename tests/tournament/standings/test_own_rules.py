"""A club's own measures and points, shared places, and ties left to the organiser."""

import pytest

from mus.rules.refusal import Refusal
from mus.tournament import commands as c
from mus.tournament.replay import first_fault
from tests.tournament.night import KNOCKOUT, LEAGUE, SWISS, Night, number, pair_id


def ranks(night, **where):
    return {pair: row["rank"] for pair, row in night.rows(**where).items()}


def ties(night):
    listed = night.standings()["stages"][0].get("ties", [])
    return [(sorted(map(number, tie["pairs"])), tie["waiting"]) for tie in listed]


def decide(night, *order, **consent):
    return night.do(c.DecideTie(1, tuple(map(pair_id, order)), "text:play-off", **consent))


def refusal(act, *arguments, **more):
    with pytest.raises(Refusal) as raised:
        act(*arguments, **more)
    return raised.value


def three_level(rule, *later, last_first=False, **options):
    """Pairs 1, 2 and 3 beat each other in a ring, and all beat pair 4, or all lose to it."""
    night = Night(4, LEAGUE | {"ties": rule, **options}, *later)
    for pair in 1, 2, 3:
        night.beat(pair, pair % 3 + 1)
        night.beat(*((4, pair) if last_first else (pair, 4)))
    return night


def test_points_reward_a_defeat_that_was_played_but_not_an_absence():
    night = Night(3, LEAGUE | {"rank_by": ["points"], "points": {"win": 10, "loss": 3, "game": 1}})
    night.beat(1, 2, (2, 1))
    night.absent(1, 3, 3)
    night.absent(2, 3, 2, 3)
    assert {pair: row["points"] for pair, row in night.rows().items()} == {1: 24, 2: 4, 3: 0}


def test_a_swiss_bye_is_worth_a_walkover_and_points_default_to_wins():
    night = Night(3, SWISS | {"rounds": 1, "points": {"game": 2}}).play_out()
    assert [night.rows()[pair]["points"] for pair in (1, 2, 3)] == [5, 0, 5]
    assert [row["points"] for row in Night(3, LEAGUE).play_out().rows().values()] == [2, 1, 0]


def test_a_measure_of_stones_is_skipped_only_for_the_results_that_it_needs():
    night = Night(3, LEAGUE | {"rank_by": ["wins", "stones_won", "stones_in_defeats"]})
    for pair, lost_by in (1, 10), (2, 30), (3, 20):
        night.beat(pair, pair % 3 + 1, stones=((40, lost_by),) * 2)
    assert (list(night.rows()), night.rows()[3]["measure"]) == ([3, 1, 2], 140)
    night.beat(1, 2, reason="text:no sheet")
    assert [step.get("why") for step in night.rows()[3]["reasons"][1:3]] == ["stones_missing"] * 2


def test_groups_are_compared_by_the_stages_own_measures_per_match():
    rule = {"rank_by": ["games_in_defeats", "head_to_head"], "qualifiers_total": 1}
    night = Night(4, LEAGUE | {"groups": 2, **rule})
    night.beat(1, 4, (2, 0))
    night.beat(2, 3, (2, 1))
    (winners,) = night.standings()["stages"][0]["between_groups"]
    assert [number(row["pair"]) for row in winners["rows"]] == [3, 1]
    step = {"rule": "games_in_defeats_per_match", "among": 2, "figure": 1, "matches": 1}
    assert winners["rows"][0]["reasons"] == [step]


def test_a_shared_place_ends_the_tournament_and_is_not_the_organisers_to_split():
    night = three_level("shared")
    assert night.final() == ranks(night) == {1: 1, 2: 1, 3: 1, 4: 4}
    assert night.rows()[2]["reasons"][-1] == {"rule": "shared", "among": 3, "level": 3}
    assert refusal(decide, night, 1, 2, 3).code == "no_tie"


def test_equal_places_of_different_groups_share_a_final_rank():
    night = Night(4, LEAGUE | {"groups": 2, "ties": "shared"}).play_out()
    assert night.final() == {1: 1, 2: 1, 3: 3, 4: 3}


def test_the_organisers_tie_holds_the_end_until_it_is_decided():
    night = three_level("organiser")
    assert (night.state.status, ties(night)) == ("running", [([1, 2, 3], True)])
    assert [night.rows()[pair]["fate"] for pair in (1, 2, 3)] == ["waiting"] * 3
    for wrong in (1, 2), (1, 2, 4), (1, 2, 3, 3), (1, 2, 3, 4):
        assert refusal(decide, night, *wrong).code == "not_a_tie"
    decide(night, 3, 1, 2)
    assert night.final() == {3: 1, 1: 2, 2: 3, 4: 4}
    assert night.rows()[1]["reasons"][-1] == {"rule": "organiser", "among": 3}
    assert decide(night, 3, 1, 2) == []
    decide(night, 2, 1, 3)
    assert night.final() == {2: 1, 1: 2, 3: 3, 4: 4}
    assert first_fault(night.events) is None


@pytest.mark.parametrize("rule", ["shared", "organiser"])
def test_a_tie_for_qualifying_holds_the_next_stage_and_one_below_it_does_not(rule):
    night = three_level(rule, KNOCKOUT, qualifiers=2)
    assert not night.live()
    assert refusal(night.do, c.Advance()).code == "tie_undecided"
    decide(night, 3, 1, 2)
    assert night.meetings(stage=2) == [(1, 3)]
    below = three_level(rule, KNOCKOUT, qualifiers=1, last_first=True)
    assert below.final() == {4: 1, 1: 2, 2: 2, 3: 2}


def test_a_tie_across_groups_waits_only_where_the_cut_runs_through_it():
    night = Night(6, LEAGUE | {"groups": 3, "qualifiers_total": 4, "ties": "shared"}, KNOCKOUT)
    night.play_out()
    assert ties(night) == [([4, 5, 6], True)]
    decide(night, 5, 6, 4)
    assert sorted(map(number, night.draw(2).pairs)) == [1, 2, 3, 5]


@pytest.mark.parametrize("source", [{"places": [3, 4]}, {"group": 1}])
def test_a_tie_waits_for_a_stage_that_takes_its_pairs_by_place_or_group(source):
    night = three_level("shared", KNOCKOUT | {"from": source})
    assert (ties(night), night.live()) == ([([1, 2, 3], True)], [])
    decide(night, 3, 1, 2)
    assert len(night.play_out().final()) == 4


def test_swiss_waits_likewise_and_a_withdrawal_can_end_the_tie():
    night = Night(4, SWISS | {"rounds": 1, "qualifiers": 1, "ties": "shared"}).play_out()
    assert ties(night) == [([1, 2], True)]
    night.do(c.Withdraw(pair_id(1)))
    assert night.state.status == "finished"


def test_a_correction_sets_a_decision_aside_only_while_the_tie_is_gone():
    night = three_level("organiser")
    decide(night, 3, 1, 2)
    night.beat(2, 1, reason="text:misread")
    assert (list(night.final()), ties(night)) == ([2, 3, 1, 4], [])
    night.beat(1, 2, reason="text:right after all")
    assert list(night.final()) == [3, 1, 2, 4]


def test_a_correction_that_makes_a_tie_empties_its_places_and_asks_before_voiding_play():
    night = Night(4, LEAGUE | {"ties": "organiser", "qualifiers": 2}, KNOCKOUT).play_out(stage=1)
    final = night.begin(1, 2)
    assert refusal(night.beat, 3, 1, reason="text:misread").params["matches"] == [final]
    night.beat(3, 1, reason="text:misread", void=(final,))
    assert (night.live(), ties(night)) == ([], [([1, 2, 3], True)])
    decide(night, 2, 3, 1)
    again = night.begin(2, 3)
    assert refusal(decide, night, 1, 2, 3).code == "would_void"
    decide(night, 1, 2, 3, keep_draw=True)
    assert [fixture.id for fixture in night.live()] == [again]
    assert first_fault(night.events) is None


@pytest.mark.parametrize(
    "stage",
    [
        LEAGUE | {"rank_by": []},
        LEAGUE | {"rank_by": ["wins", "wins"]},
        LEAGUE | {"rank_by": ["lots", "wins"]},
        LEAGUE | {"rank_by": ["wins"], "tiebreaks": ["games_won"]},
        LEAGUE | {"rank_by": ["wins", "lots"], "ties": "shared"},
        LEAGUE | {"points": {"loss": -1}},
        KNOCKOUT | {"ties": "shared"},
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(stage):
    assert refusal(Night, 4, stage).code == "invalid_stages"
