import random
from collections import Counter

import pytest

from tests.tournament.night import CEROS, KNOCKOUT, SWISS, Night, number, win


def played_at_random(pairs, stage):
    dice = random.Random(pairs)
    night = Night(pairs, stage, draw="random", seed=pairs)
    while live := night.live():
        for fixture in live:
            night.result(fixture, win(dice.randrange(2)))
    return night


def all_pairings(pairs):
    if not pairs:
        yield []
    for other in pairs[1:]:
        for rest in all_pairings([pair for pair in pairs[1:] if pair != other]):
            yield [(pairs[0], other), *rest]


def assert_byes_are_shared_out(night):
    byes = Counter()
    for round_ in night.draw().rounds:
        if round_.bye:
            assert byes[round_.bye] == min(byes[pair] for pair in round_.drawn)
            byes[round_.bye] += 1


def assert_no_draw_was_better(night, score):
    """Try every pairing that shares out the byes: fewest rematches, then nearest scores."""
    met, byes, scores = set(), Counter(), Counter()

    def rematches(pairing):
        return sum(frozenset(sides) in met for sides in pairing)

    def gaps(pairing):
        return sum((scores[a] - scores[b]) ** 2 for a, b in pairing)

    for count, round_ in enumerate(night.draw().rounds, 1):
        field = [pair for pair in round_.drawn if pair]
        due = [p for p in field if byes[p] == min(map(byes.__getitem__, field))]
        options = {
            bye: list(all_pairings([pair for pair in field if pair != bye]))
            for bye in (due if round_.bye else [None])
        }
        fewest = min(rematches(pairing) for each in options.values() for pairing in each)
        assert round_.rematches == rematches(round_.pairings) == fewest
        if not fewest:
            fresh = [pairing for pairing in options[round_.bye] if not rematches(pairing)]
            assert gaps(round_.pairings) == min(map(gaps, fresh))
        met.update(map(frozenset, round_.pairings))
        byes[round_.bye] += 1
        scores[round_.bye] += score == "wins"
        for fixture in night.fixtures(round=count):
            scores[fixture.pairs[fixture.outcome.winner ^ (score == "losses")]] += 1


def test_swiss_plays_all_its_rounds_at_every_size():
    for pairs in [*range(2, 41), 101]:
        night = played_at_random(pairs, SWISS | {"rounds": 6})
        assert {row["played"] for row in night.rows().values()} == {6}
        assert_byes_are_shared_out(night)
        assert pairs < 12 or len(set(night.meetings())) == len(night.meetings())


@pytest.mark.parametrize("pairs", range(2, 11))
def test_swiss_has_the_fewest_rematches_and_then_the_nearest_scores(pairs):
    assert_no_draw_was_better(played_at_random(pairs, SWISS | {"rounds": pairs + 2}), "wins")


def test_a_large_swiss_looks_beyond_its_neighbours_to_avoid_a_rematch():
    night = Night(40, SWISS | {"rounds": 20}).play_out()
    assert len(set(night.meetings())) == 400


def test_swiss_says_when_a_rematch_could_not_be_avoided():
    rounds = Night(4, SWISS | {"rounds": 4}).play_out().bracket()["stages"][0]["rounds"]
    assert [round_["rematches"] for round_ in rounds] == [0, 0, 0, 2]


def test_seeded_swiss_opens_with_the_upper_half_against_the_lower():
    night = Night(7, SWISS)
    assert night.meetings() == [(1, 4), (2, 5), (3, 6)]
    assert night.draw().rounds[0].bye == "t-p7"


def test_swiss_has_by_default_enough_rounds_to_leave_one_pair_unbeaten():
    rows = Night(16, SWISS).play_out().rows()
    assert Counter(row["won"] for row in rows.values()) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


def test_a_bye_in_swiss_is_a_win_without_a_game_lost():
    row = Night(3, SWISS).play_out(round=1).rows()[3]
    assert (row["won"], row["games_won"], row["games_lost"], row["stones_won"]) == (1, 2, 0, 0)


def test_ceros_puts_out_after_so_many_losses_at_every_size():
    for pairs in [*range(2, 41), 101]:
        lives = 1 + pairs % 3
        night = played_at_random(pairs, CEROS | {"lives": lives})
        champion, *beaten = night.rows().values()
        assert champion["lost"] < lives
        assert {row["lost"] for row in beaten} == {lives}
        assert_byes_are_shared_out(night)


@pytest.mark.parametrize("pairs", range(2, 11))
def test_ceros_avoids_rematches_and_then_pairs_equal_losses(pairs):
    assert_no_draw_was_better(played_at_random(pairs, CEROS | {"lives": 3}), "losses")


def test_a_bye_in_ceros_is_neither_a_win_nor_a_loss():
    row = Night(3, CEROS).rows()[3]
    assert (row["byes"], row["won"], row["lost"], row["played"]) == (1, 0, 0, 0)


def test_ceros_ranks_by_the_round_of_exit():
    night = played_at_random(13, CEROS)
    last_round = {number(pair): f.round for f in night.fixtures() for pair in f.pairs}
    champion, *beaten = night.final()
    for pair in beaten:
        outlasted_by = sum(last_round[other] > last_round[pair] for other in beaten)
        assert night.final()[pair] == 2 + outlasted_by
    assert night.final()[champion] == 1


def test_ceros_has_its_final_rules_once_two_pairs_remain():
    night = Night(4, CEROS | {"final_rules": {"games_to_win": 4}}).play_out()
    for count, round_ in enumerate(night.draw().rounds, 1):
        two_remain = len(round_.pairings) == 1 and not round_.bye
        assert {f.rules.games_to_win for f in night.fixtures(round=count)} == {
            4 if two_remain else 2
        }
    assert night.fixtures()[-1].rules.games_to_win == 4


def test_ceros_stops_when_only_its_qualifiers_remain():
    night = Night(8, CEROS | {"lives": 1, "qualifiers": 4}, KNOCKOUT).play_out(stage=1)
    assert len(night.fixtures(stage=1)) == 4
    assert sorted(map(number, night.draw(2).pairs)) == [1, 2, 3, 4]
