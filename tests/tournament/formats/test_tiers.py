import pytest

from mus.rules.refusal import Refusal
from mus.tournament import commands as c
from mus.tournament.hand import HandDraw
from mus.tournament.replay import first_fault
from tests.tournament.night import KNOCKOUT, Night, number, pair_id

TIERS = {"format": "tiers"}


def tiers(night):
    groups = night.standings()["stages"][0]["groups"]
    return [[number(row["pair"]) for row in group["rows"]] for group in groups]


def test_tiers_are_cut_from_the_order_of_entry_and_each_has_its_own_bye():
    night = Night(11, TIERS | {"tiers": 3})
    assert list(map(sorted, tiers(night))) == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11]]
    night = Night(6, TIERS)
    assert night.meetings() == [(1, 2), (4, 5)]
    assert [night.rows(group=g)[p]["byes_pending"] for g, p in ((1, 3), (2, 6))] == [1, 1]


def test_the_last_trade_shows_in_the_groups_the_reasons_and_the_final_ranking():
    night = Night(8, TIERS | {"cycles": 1}).play_out()
    top, bottom = tiers(night)
    assert (top[0], top[-1], bottom[0], bottom[-1]) == (1, 5, 4, 8)
    assert list(night.final()) == top + bottom
    risen = night.rows()[5]
    assert risen["cycles"] == [{"tier": 2, "won": 2, "lost": 0, "moved_to": 1}]
    assert risen["reasons"] == [{"rule": "tier", "among": 4, "figure": 2}]
    assert [night.rows()[1]["fate"], night.rows(group=2)[4]["fate"]] == ["winner", "out"]
    drawn = night.bracket()["stages"][0]["groups"]
    assert [[number(each["pair"]) for each in group["pairs"]] for group in drawn] == [top, bottom]


def test_tiers_trade_only_as_many_as_both_have_due_and_the_best_go_up():
    night = Night(7, TIERS | {"cycles": 1, "rounds": 1, "tiebreaks": ["game_difference"]})
    night.beat(1, 3, (2, 1))
    night.beat(2, 4, (2, 0))
    night.do(c.Withdraw(pair_id(7)))
    night.beat(5, 6)
    assert list(map(sorted, tiers(night))) == [[1, 2, 3, 5], [4, 6, 7]]


def test_a_correction_changes_the_trade_only_until_the_next_cycle_begins():
    night = Night(4, TIERS | {"rounds": 1})
    night.beat(1, 2)
    night.beat(3, 4)
    assert night.meetings(round=2) == [(1, 3), (2, 4)]
    night.beat(4, 3, reason="text:misread")
    assert night.meetings(round=2) == [(1, 4), (2, 3)]
    night.begin(1, 4)
    night.beat(3, 4, reason="text:misread")
    assert night.meetings(round=2) == [(1, 4), (2, 3)]
    assert first_fault(night.play_out().events) is None


def test_too_few_pairs_and_late_ones_are_refused():
    with pytest.raises(Refusal, match="3 tiers need at least 6 pairs"):
        Night(5, TIERS | {"tiers": 3})
    with pytest.raises(Refusal, match="late pair"):
        Night(5, TIERS).enter()


def test_a_round_drawn_by_hand_keeps_within_the_tiers():
    def hand(*rows):
        return HandDraw(pairings=tuple((pair_id(a), b and pair_id(b)) for a, b in rows))

    night = Night(6, TIERS, start=False)
    with pytest.raises(Refusal, match="different tiers"):
        night.do(c.StartTournament(by_hand=hand((1, 4), (2, 5), (3, 6))))
    night.do(c.StartTournament(by_hand=hand((5, 6), (1, None), (2, 3), (4, None))))
    assert night.meetings() == [(2, 3), (5, 6)]
    assert first_fault(night.play_out().events) is None


def test_a_lower_tiers_own_stage_ranks_below_the_tier_above():
    night = Night(4, TIERS | {"cycles": 1, "rounds": 1}, KNOCKOUT | {"from": {"group": 2}})
    assert night.play_out().meetings(stage=2) == [(2, 4)]
    assert night.final() == {1: 1, 3: 2, 2: 3, 4: 4}
