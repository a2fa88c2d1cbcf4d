"""The model of the chance behind the review."""

from itertools import pairwise

import pytest

from mus.analysis.baseline.chance import chance_of_game, chance_of_match
from tests.rules.table import tally


@pytest.mark.parametrize("target", [1, 30, 10_000])
def test_a_games_chance_is_symmetric_and_rises_with_each_stone_to_certainty(target):
    theirs = target // 3
    chances = [chance_of_game((ours, theirs), target) for ours in range(target + 1)]
    assert all(one <= other for one, other in pairwise(chances)) and chances[-1] == 1
    assert chances[0] + chance_of_game((theirs, 0), target) == pytest.approx(1)


def test_games_and_vacas_count_as_tosses_of_a_coin():
    table, chances = tally(games_to_win=2, vacas_to_win=2), []
    for side in (0, 0, 1, 0, 0):
        chances.append(chance_of_match(table.do("win_game", side=side).state))
    assert chances == [0.625, 0.75, 0.625, 0.75, 1]
