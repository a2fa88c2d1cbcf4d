from itertools import pairwise

import pytest

from mus.rules.cards import read_card, surplus
from mus.rules.hands import strength
from mus.rules.refusal import Malformed, Refusal
from mus.rules.ruleset import BASIC, resolve
from mus.rules.signals import gestures, true_meanings


@pytest.mark.parametrize(
    ("round", "options", "best_first"),
    [
        ("grande", {}, "RRRR RRRC RR11 RCCC R111 CCCC 7654"),
        ("grande", {"kings": 4}, "R111 7654 3333"),
        ("chica", {}, "1111 111R 1144 1RRR 4567 RRRR"),
        ("chica", {"kings": 4}, "1RRR 2222 3333"),
        ("pares", {"preset": "standard"}, "RRRR RRCC RR11 CCCC 1111 RRR1 111R RR41 11RC"),
        ("pares", {"preset": "basic"}, "RRRR CCCC 1111 RRCC RR11 CC77 RRR1 RR41"),
        ("juego", {}, "RRR1 RR75 RRRR RRR7 RRR6 RRR5 RRR4 RR76"),
        ("juego", {"real_31": True}, "777S 777C RR75"),
        ("punto", {}, "RR64 RR54 RR71 1111"),
    ],
)
def test_hands_rank_in_this_order(round, options, best_first):
    strengths = [strength(round, tuple(hand), resolve(options)) for hand in best_first.split()]
    assert all(better > worse for better, worse in pairwise(strengths))


@pytest.mark.parametrize(
    ("round", "one", "other"),
    [("grande", "33R2", "RRR1"), ("pares", "RRC7", "R341"), ("juego", "777S", "RRR1")],
)
def test_these_hands_tie(round, one, other):
    assert strength(round, tuple(one), BASIC) == strength(round, tuple(other), BASIC)


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("Re", "Re RE re 12e K♠ k♠️ Ke"),
        ("Co", "co 11o Q♦ D♦"),
        ("Sb", "10b J♣ Kn♣ KNB"),
        ("1c", "1c A♥ E♥ ec"),
        ("1e", "Ee 1E"),
        ("S", "10 s Kn V"),
        ("1o", "1o 1O"),
    ],
)
def test_every_spelling_of_a_card_is_read(card, spellings):
    assert {read_card(text) for text in spellings.split()} == {card}


@pytest.mark.parametrize("text", ["", "8o", "9", "Rx", "13", "o", "RRe"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(Malformed):
        read_card(text)


@pytest.mark.parametrize(
    ("cards", "kings", "too_many"),
    [
        ("Re Re", 8, "Re"),
        ("7 7 7 7o 7c", 8, "7"),
        ("R R R R R R R R", 8, None),
        ("R R R R R R R 3 3c", 8, "R"),
        ("3 3 3 3 3", 8, "3"),
        ("R R R R R", 4, "R"),
        ("1 1 1 1 1 2o 2 1e", 8, None),
    ],
)
def test_what_one_deck_can_hold(cards, kings, too_many):
    assert surplus(tuple(cards.split()), kings) == too_many


@pytest.mark.parametrize(
    ("hand", "meanings"),
    [
        ("R3R1", "two_kings medias pares 31"),
        ("1122", "two_aces duples three_aces pares"),
        ("RCS7", "juego"),
        ("RC64", "30"),
        ("RC54", "29"),
        ("7654", "nothing"),
    ],
)
def test_the_signals_that_are_true_of_a_hand(hand, meanings):
    assert true_meanings(tuple(hand), BASIC) == meanings.split()


def test_at_punto_a_wink_means_thirty():
    assert true_meanings(tuple("RC64"), BASIC, at_punto=True) == ["31", "30"]


def test_the_two_tables_swap_two_gestures():
    basic, standard = gestures(BASIC), gestures(resolve({"preset": "standard"}))
    assert (basic["tongue_out"], basic["raise_eyebrows"]) == ("duples", "two_aces")
    assert (standard["tongue_out"], standard["raise_eyebrows"]) == ("two_aces", "duples")


@pytest.mark.parametrize(
    "options",
    [
        {"target": 0},
        {"min_discard": 5},
        {"kings": 6},
        {"jokers": True},
        {"signals": "secret"},
        {"signals": {"flush": "nod"}},
        {"signals": {"31": "nod", "30": "nod"}},
        {"signals": {"31": "a <b>"}},
    ],
)
def test_impossible_rules_are_refused(options):
    with pytest.raises(Refusal) as caught:
        resolve(options)
    assert caught.value.code == "invalid_rules"
