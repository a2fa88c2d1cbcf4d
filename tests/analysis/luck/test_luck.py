"""Luck is what came less what could have come, and only that."""

from functools import cache
from itertools import combinations
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest
from msgspec.structs import replace

from mus.analysis.luck.alternatives import UNSEEN, filled
from mus.analysis.luck.deals import DealLuck, luck_of_deal
from mus.analysis.luck.value import worth
from mus.analysis.odds.rankings import hand_rankings
from mus.analysis.stretches import stretches
from mus.cli.bots import play_match
from mus.rules.cards import DECK, played_rank
from mus.rules.match import decide, fold
from mus.rules.retell import retell
from mus.rules.ruleset import STANDARD
from tests.analysis.luck.games import bad, good, play
from tests.analysis.luck.study import explained, results_and_luck, single_game
from tests.rules.table import scribed

HANDS = ("Ro Rc Re 4o", "1o 5o 6c 7c", "Co 4c 6o 7o", "So 5c 6e 4e")
STRONG = ("Ro Rc Re 1o", "4o 5o 6c 7c", "1c 1e 1b 2o", "So 5c 6e 4e")
STOCK = [card for card in DECK if card not in " ".join(HANDS)]
ALL_MUS = "0 mus, 1 mus, 2 mus, 3 mus"


def luck(table):
    return luck_of_deal(stretches(table.events)[-1])


def exchanged(table, *changes):
    """Each change is what a seat throws and what it draws. The other seats stand."""
    table.say(ALL_MUS)
    for seat, (thrown, drawn) in enumerate([*changes, *[([], [])] * (4 - len(changes))]):
        table.do("discard", seat=seat, cards=list(thrown), draws=list(drawn))
    return table


def one_game(*hands, **rules):
    return scribed(*hands, **{"games_to_win": 1, "bonuses": True} | rules)


def at_score(stones, *hands, **rules):
    table = scribed(*hands, **rules)
    deal = stretches(table.events)[-1]
    deal.before = replace(deal.before, score=replace(deal.before.score, stones=stones))
    return luck_of_deal(deal).dealt


def errors_from_zero(figures):
    return abs(fmean(figures)) / (stdev(figures) / len(figures) ** 0.5)


@pytest.mark.parametrize("thrown", [["4o"], ["Ro"], ["Ro", "Rc"]])
def test_over_every_draw_a_skilled_or_a_foolish_discard_has_no_luck(thrown):
    @cache
    def drawing(ranks):
        return luck(exchanged(one_game(*HANDS), (thrown, ranks))).draws[0]

    ranks = sorted(played_rank(card, 8) for card in STOCK)
    draws = [drawing(drawn) for drawn in combinations(ranks, len(thrown))]
    assert max(draws) - min(draws) > 0.02
    assert abs(fmean(draws)) < (1e-12 if len(thrown) == 1 else 3e-4)


def test_a_good_card_drawn_is_lucky_and_a_poor_one_is_not():
    king, five = (luck(exchanged(one_game(*HANDS), (["4o"], [c]))).draws[0] for c in ("Rb", "5b"))
    assert king > 0 > five


def test_once_the_stock_runs_out_a_draw_is_set_against_the_discards():
    def drawing(card):
        first = [hand.split() for hand in HANDS]
        second = [STOCK[at : at + 4] for at in range(0, 16, 4)]
        table = exchanged(one_game(*HANDS), *zip(first, second, strict=True))
        exchanged(table, (second[0], STOCK[16:20]), (second[1], STOCK[20:]))
        return luck(exchanged(table, (STOCK[16:17], [card]))).draws[-1]

    draws = [drawing(card) for card in (*" ".join(HANDS).split(), *STOCK[:8], STOCK[16])]
    assert stdev(draws) > 0.003 and abs(fmean(draws)) < 2e-4


def test_the_last_of_the_stock_is_drawn_before_any_of_the_pile():
    hands = np.array([[0, 0, 0, UNSEEN], [0, 0, UNSEEN, UNSEEN]])
    drawn = filled(hands, np.array([1, 2]), b"", np.array([3, 4]))[:, hands == UNSEEN]
    assert {tuple(row) for row in drawn} == {(1, 2, 3), (2, 1, 3), (1, 2, 4), (2, 1, 4)}


def test_deals_average_no_luck_even_where_mano_counts_first_for_the_game():
    rng, deals = Random(1), []
    for _ in range(300):
        cards = rng.sample(DECK, 16)
        deals.append(at_score((39, 36), *(" ".join(cards[at : at + 4]) for at in (0, 4, 8, 12))))
    assert errors_from_zero(deals) < 3


def test_between_a_good_and_a_bad_bot_the_result_leans_but_luck_does_not():
    games = [play(single_game("standard"), Random(seed), (good, bad)) for seed in range(60)]
    result, dealt, drawn = results_and_luck(games).T
    assert result.mean() > 0.1
    assert errors_from_zero(dealt) < 3 and errors_from_zero(drawn) < 3


def test_luck_explains_much_of_the_results_between_equal_bots():
    games = [play(single_game("standard"), Random(seed)) for seed in range(60)]
    assert explained(*results_and_luck(games).T) > 0.45


def test_grande_alone_is_bad_luck_at_the_start_but_good_luck_one_stone_from_the_end():
    only_grande = ("Ro Rc 5o 4o", "1o 1c 1b 4c", "6o 7o 4e 5e", "So Sc Se 1e")
    assert at_score((0, 0), *only_grande, bonuses=True) < 0
    assert at_score((39, 39), *only_grande, bonuses=True) > 0
    assert at_score((36, 36), *STRONG) > 2 * at_score((0, 0), *STRONG) > 0


def test_luck_is_in_the_chance_of_the_match_and_changes_sign_with_the_sides():
    single = luck(one_game(*STRONG)).dealt
    assert luck(one_game(*STRONG, games_to_win=2)).dealt == pytest.approx(single / 2)
    assert luck(one_game(*STRONG, games_to_win=2, vacas_to_win=2)).dealt == pytest.approx(
        single / 4
    )
    assert luck(one_game(STRONG[3], *STRONG[:3], mano=1)).dealt == pytest.approx(-single)


@pytest.mark.parametrize("rules", [{"target": 1}, {"target": 10_000}, {"kings": 4}, {"deje": True}])
def test_strong_hands_are_lucky_under_any_rules(rules):
    assert 0 < luck(one_game(*STRONG, **rules)).dealt < 0.6


def test_a_scribes_record_of_a_match_with_mus_corrido_gives_the_same_figures():
    events = play_match({"preset": "standard", "mus_corrido": True, "games_to_win": 1}, Random(3))
    copied, state = events[:1], fold(events[:1])
    for told in retell(events, cards=True, signals=False):
        copied += (caused := decide(state, told.command))
        state = fold(caused, state)
    found = [luck_of_deal(deal) for deal in stretches(events)]
    assert found == [luck_of_deal(deal) for deal in stretches(copied)]
    assert {deal.judged for deal in found} == {"all"}


def test_a_draw_that_was_undone_leaves_no_trace():
    table = exchanged(one_game(*HANDS), (["4o"], ["Rb"]))
    for _ in range(8):
        table.do("undo")
    expected = luck(exchanged(one_game(*HANDS), (["4o"], ["5b"])))
    assert luck(exchanged(table, (["4o"], ["5b"]))) == expected


def counted_only(table):
    table.say(ALL_MUS)
    for seat in range(4):
        table.do("discard", seat=seat, count=2)
    return table


def shown(table, calls):
    return table.say(f"{calls}, 0 ordago, 1 accept").do("show", hands=[h.split() for h in STRONG])


def test_of_a_showdown_only_the_hands_behind_the_cut_are_judged():
    found = luck(shown(scribed(), "0 mus, 1 cut"))
    assert (found.judged, found.seats) == ("part", (2, 3)) and found.dealt > 0
    assert luck(shown(scribed(), "0 mus, 1 mus, 2 mus, 3 cut")) == DealLuck()
    assert luck(shown(counted_only(scribed()), "0 cut")) == DealLuck(draws=(None,))


def test_a_deal_is_judged_as_far_as_its_cards_were_noted():
    found = luck(counted_only(scribed(*HANDS)))
    assert found == DealLuck(luck(scribed(*HANDS)).dealt, (0, 1, 2, 3), (None,))
    assert found.judged == "part"
    one_seat = luck(scribed().do("undo").do("deal", hands=[STRONG[0].split(), None, None, None]))
    assert (one_seat.judged, one_seat.seats) == ("part", (0,)) and one_seat.dealt > 0


def test_a_deal_that_was_struck_out_is_not_judged():
    assert luck_of_deal(stretches(scribed(*HANDS).award("redeal").events)[0]).judged == "nothing"


def test_the_alternatives_to_a_deal_are_worth_what_independent_shuffles_are():
    deck = np.repeat(np.arange(8), hand_rankings(STANDARD).deck_without(()).astype(int))
    shuffled = np.random.default_rng(0).permuted(np.tile(deck, (20_000, 1)), axis=1)
    independent = shuffled[:, :16].reshape(-1, 4, 4)
    sampled = np.vstack([filled(np.full((4, 4), UNSEEN), deck, bytes([n])) for n in range(40)])
    one, other = (worth(STANDARD, hands, (8, 15)).mean() for hands in (independent, sampled))
    assert one == pytest.approx(other, abs=0.004)
