import random
from collections import Counter

import pytest

from tests.tournament.night import DOUBLE, KNOCKOUT, Night, number, numbers, win

SIZES = [*range(2, 41), 64, 100]


def play_at_random(night, dice):
    while live := night.live():
        night.result(dice.choice(live), win(dice.randrange(2)))
    return night


def losses(night):
    return Counter(number(f.pairs[1 - f.outcome.winner]) for f in night.fixtures())


def test_eight_pairs_are_seeded_the_standard_way():
    assert Night(8).meetings() == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_byes_go_to_the_top_seeds_and_are_no_matches():
    for pairs in SIZES:
        byes = 2 ** (pairs - 1).bit_length() - pairs
        playing = sorted(pair for both in Night(pairs).meetings(round=1) for pair in both)
        assert playing == list(range(byes + 1, pairs + 1))


def test_single_elimination_leaves_one_pair_unbeaten():
    for pairs in SIZES:
        night = play_at_random(Night(pairs), random.Random(pairs))
        champion, *beaten = night.final()
        assert losses(night) == dict.fromkeys(beaten, 1)
        assert night.final()[champion] == 1


def test_losers_of_one_round_share_a_rank():
    assert list(Night(8).play_out().final().values()) == [1, 2, 3, 3, 5, 5, 5, 5]


def test_a_third_place_match_has_the_round_of_the_final_and_parts_third_from_fourth():
    night = Night(8, KNOCKOUT | {"third_place": True}).play_out()
    assert night.meetings(round=3) == [(1, 2), (3, 4)]
    assert night.final() == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 5, 8: 5}


def test_the_third_place_match_is_skipped_below_four_pairs():
    night = Night(3, KNOCKOUT | {"third_place": True}).play_out()
    assert list(night.slots()) == ["R1.1", "R1.2", "R2.1"]
    assert night.final() == {1: 1, 2: 2, 3: 3}


def test_double_elimination_puts_out_on_the_second_loss():
    resets = 0
    for pairs in SIZES:
        night = play_at_random(Night(pairs, DOUBLE), random.Random(pairs))
        champion, *beaten = night.final()
        reset = len(night.fixtures(slot="F2"))
        assert len(night.fixtures()) == 2 * pairs - 2 + reset
        assert losses(night) == Counter(dict.fromkeys(beaten, 2) | {champion: reset})
        resets += reset
    assert 0 < resets < len(SIZES)


def test_without_a_reset_the_final_decides():
    night = Night(2, DOUBLE | {"reset": False})
    night.beat(1, 2)
    night.beat(2, 1)
    assert night.final() == {2: 1, 1: 2}


def test_double_elimination_ranks_by_the_round_of_the_second_loss():
    assert list(Night(8, DOUBLE).play_out().final().values()) == [1, 2, 3, 4, 5, 5, 7, 7]


def test_nobody_waits_on_a_bye():
    night = Night(5, DOUBLE)
    night.beat(4, 5)
    night.beat(2, 3)
    assert night.meetings("scheduled") == [(1, 4), (3, 5)]


@pytest.mark.parametrize("pairs", [6, 11, 16, 23])
def test_slots_do_not_depend_on_the_order_of_results(pairs):
    def bracket(order):
        night = Night(pairs, DOUBLE)
        while live := night.live():
            fixture = order.choice(live)
            night.result(fixture, win(random.Random(fixture.slot).randrange(2)))
        return {fixture.slot: fixture.pairs for fixture in night.fixtures()}

    assert bracket(random.Random(1)) == bracket(random.Random(2))


@pytest.mark.parametrize(("pairs", "safe_steps"), [(8, 2), (16, 3), (32, 4), (64, 5)])
def test_drops_are_crossed_to_put_off_rematches(pairs, safe_steps):
    for seed in range(5):
        night = play_at_random(Night(pairs, DOUBLE), random.Random(seed))
        early = [f for f in night.fixtures() if f.slot[0] == "W" or f.round <= safe_steps + 1]
        assert len(set(map(numbers, early))) == len(early)


def test_the_largest_bracket_is_seeded_like_the_smallest():
    night = Night(1024)
    assert [sum(both) for both in night.meetings()] == [1025] * 512
    assert len(night.slots()) == 1023
