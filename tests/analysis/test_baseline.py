"""The models behind the review."""

from itertools import pairwise
from random import Random
from statistics import fmean, pstdev

import pytest

from mus.analysis.baseline.chance import chance_of_game, chance_of_match
from mus.analysis.baseline.luck import luck_of_deal
from mus.analysis.stretches import stretches
from mus.rules.cards import DECK
from tests.rules.table import scribed, tally

HANDS = ("Ro Rc 4o 5o", "1o 1c 4c 5c", "Co Cc 6o 7o", "So Sc 6c 7c")
ALL_MUS = "0 mus, 1 mus, 2 mus, 3 mus"


def luck(table):
    return luck_of_deal(stretches(table.events)[-1])


def drawing(cards):
    table = scribed(*HANDS, games_to_win=1).say(ALL_MUS)
    table.do("discard", seat=0, cards=["4o", "5o"], draws=cards)
    for seat in (1, 2, 3):
        table.do("discard", seat=seat, cards=[], draws=[])
    return table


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


def test_a_deals_luck_is_the_other_sides_if_the_hands_change_places():
    ours, theirs = luck(scribed(*HANDS)), luck(scribed(*(HANDS[seat ^ 1] for seat in range(4))))
    assert ours[0] == pytest.approx(-theirs[0]) != 0


def test_a_draw_is_lucky_or_not_but_a_good_discard_is_no_luck():
    dealt, rng = luck(scribed(*HANDS, games_to_win=1))[0], Random(1)
    stock = [card for card in DECK if card not in " ".join(HANDS)]
    assert luck(drawing(["Re", "Rb"]))[0] > dealt + 0.01
    draws = [luck(drawing(rng.sample(stock, 2)))[0] - dealt for _ in range(60)]
    assert abs(fmean(draws)) < pstdev(draws) / 2


def test_it_says_how_much_of_a_deal_it_could_judge():
    assert luck(drawing(["Re", "Rb"]))[1] == "all"
    table = scribed().say(ALL_MUS)
    for seat in range(4):
        table.do("discard", seat=seat, count=2)
    assert luck(table.say("0 cut, 0 ordago, 1 accept")) == (None, "nothing")
    assert luck(table.do("show", hands=[hand.split() for hand in HANDS]))[1] == "final_hands"
    assert luck_of_deal(stretches(scribed(*HANDS).award("redeal").events)[0]) == (None, "nothing")
