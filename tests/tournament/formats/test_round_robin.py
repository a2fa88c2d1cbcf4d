import random
from collections import Counter
from itertools import combinations

import pytest

from mus.rules.refusal import Refusal
from tests.tournament.night import KNOCKOUT, LEAGUE, Night, number


def groups(night, stage=1):
    return [[number(pair) for pair in group] for group in night.draw(stage).groups]


def test_six_pairs_play_the_berger_table():
    night = Night(6, LEAGUE)
    rounds = [[tuple(map(number, f.pairs)) for f in night.live(round=r)] for r in range(1, 6)]
    assert rounds == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


def test_every_two_pairs_meet_once_and_nobody_twice_in_a_round():
    for pairs in range(2, 41):
        night = Night(pairs, LEAGUE)
        assert sorted(night.meetings()) == list(combinations(range(1, pairs + 1), 2))
        assert max(Counter((f.round, p) for f in night.live() for p in f.pairs).values()) == 1
        assert max(f.round for f in night.live()) == pairs - 1 + pairs % 2


def test_the_second_leg_changes_sides():
    played = [fixture.pairs for fixture in Night(5, LEAGUE | {"legs": 2}).live()]
    assert played[10:] == [pairs[::-1] for pairs in played[:10]]


def test_a_league_can_stop_early():
    night = Night(8, LEAGUE | {"rounds": 3}).play_out()
    assert {row["played"] for row in night.rows().values()} == {3}
    assert night.state.status == "finished"


def test_a_rest_is_no_result():
    rows = Night(3, LEAGUE).play_out().rows()
    assert [(row["played"], row["won"]) for row in rows.values()] == [(2, 2), (2, 1), (2, 0)]


def test_seeds_snake_through_even_groups():
    assert groups(Night(10, LEAGUE | {"groups": 3})) == [[1, 6, 7, 10], [2, 5, 8], [3, 4, 9]]


def test_groups_can_have_the_sizes_asked_for():
    assert list(map(len, groups(Night(10, LEAGUE | {"groups": [4, 6]})))) == [4, 6]


@pytest.mark.parametrize("wanted", [[4, 6], 5])
def test_groups_that_do_not_fit_the_pairs_are_refused(wanted):
    with pytest.raises(Refusal, match="but there are 9"):
        Night(9, LEAGUE | {"groups": wanted})


def test_each_club_is_spread_over_the_groups():
    dice = random.Random(1)
    for pairs in [*range(4, 41)] * 4:
        clubs = [dice.choice([None, "text:A", "text:A", "text:B", "text:C"]) for _ in range(pairs)]
        plan = LEAGUE | {"groups": dice.randint(2, pairs // 2), "rounds": 1}
        drawn = groups(Night(pairs, plan, clubs=clubs, draw=dice.choice(["random", "seeded"])))
        assert max(map(len, drawn)) - min(map(len, drawn)) <= 1
        for club in ("text:A", "text:B", "text:C"):
            counts = [sum(clubs[pair - 1] == club for pair in group) for group in drawn]
            assert max(counts) - min(counts) <= 1


def test_across_groups_place_comes_first_and_then_wins_per_match():
    night = Night(7, LEAGUE | {"groups": [3, 4], "qualifiers_total": 3}, KNOCKOUT).play_out(stage=1)
    assert groups(night) == [[1, 4, 5], [2, 3, 6, 7]]
    assert set(night.draw(2).pairs) == {"t-p1", "t-p2", "t-p3"}


def test_across_groups_game_difference_is_taken_per_match():
    night = Night(7, LEAGUE | {"groups": [3, 4], "qualifiers": 1}, KNOCKOUT)
    night.beat(2, 7, (2, 1))
    night.play_out(stage=1)
    # +4 in two matches is better than +5 in three.
    assert night.draw(2).pairs == ["t-p1", "t-p2"]
