"""The counted odds, against deals played out one by one with the engine's own rankings."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from msgspec.structs import asdict, replace

from mus.analysis.odds.kinds import card_sets
from mus.analysis.odds.question import OddsQuestion
from mus.analysis.odds.rankings import RANKING_OPTIONS, hand_rankings
from mus.analysis.odds.rounds import hand_odds, side_odds
from mus.rules.cards import DECK, RANKS
from mus.rules.hands import holds, strength
from mus.rules.refusal import Refusal
from mus.rules.ruleset import PRESETS, STANDARD, resolve
from mus.rules.terms import ROUNDS

VARIANTS = [
    resolve({"kings": kings, "four_of_a_kind_top": top, "real_31": real})
    for kings, top, real in product((4, 8), (False, True), (False, True))
]
DECLARED = ("pares", "juego")


def cards(text):
    return tuple(text.split())


def others(*used):
    return [card for card in DECK if not any(card in each for each in used)]


def brute_force(question, rules, *, for_side=False):
    """Deal every two or three hands from the cards that are left, and see who wins."""
    seat, partner = question.seat, (question.seat + 2) % 4
    left = others(question.known_cards())
    worth = cache(lambda round, hand: strength(round, hand, rules))
    has = cache(lambda round, hand: holds(round, hand, rules))

    @cache
    def fits(at, hand):
        return all(question.declared(it)[at] in (None, has(it, hand)) for it in DECLARED)

    @cache
    def is_beaten(at, hand):
        table = dict(sorted((ours | {at: hand}).items()))
        return [max(table, key=lambda who: worth(it, table[who])) != at for it in ROUNDS]

    ours = question.known_hands() if for_side else {seat: question.hand}
    one, other = (seat + 1) % 4, (seat + 3) % 4
    dealt, won = Counter(), Counter()
    for first in (hand for hand in combinations(left, 4) if fits(one, hand)):
        rest = [card for card in left if card not in first]
        for second in (hand for hand in combinations(rest, 4) if fits(other, hand)):
            thirds = combinations([card for card in rest if card not in second], 4)
            ways = 1 if question.partner else sum(fits(partner, hand) for hand in thirds)
            no_juego = not (has("juego", first) or has("juego", second))
            for it, a, b in zip(
                ROUNDS, is_beaten(one, first), is_beaten(other, second), strict=True
            ):
                if it != "punto" or no_juego:
                    dealt[it] += ways
                    won[it] += ways * (a and b)
    plays = {it: any(has(it, hand) for hand in ours.values()) for it in DECLARED}
    plays["punto"] = not (
        question.juego[partner] or any(has("juego", it) for it in question.known_hands().values())
    )
    return {it: won[it] / dealt[it] if dealt[it] and plays.get(it, True) else None for it in ROUNDS}


def random_question(dice, rules, *, with_partner, left):
    deck = dice.sample(DECK, 40)
    hands = [tuple(deck[4 * seat : 4 * seat + 4]) for seat in range(4)]
    seat = dice.randrange(4)
    pares, juego = (
        tuple(holds(it, hand, rules) if dice.random() < 0.6 else None for hand in hands)
        for it in DECLARED
    )
    partner = hands[(seat + 2) % 4] if with_partner else None
    seen = tuple(deck[left + 4 + 4 * with_partner :])
    return OddsQuestion(hands[seat], seat, partner, seen, pares, juego)


@pytest.mark.parametrize("variant", range(len(VARIANTS)))
def test_with_cards_seen_and_declarations_the_odds_are_those_of_every_deal(variant):
    rules, dice = VARIANTS[variant], Random(variant)
    for _ in range(2):
        question = random_question(dice, rules, with_partner=False, left=12)
        assert asdict(hand_odds(question, rules)) == brute_force(question, rules), question


@pytest.mark.parametrize("variant", range(len(VARIANTS)))
def test_with_the_partners_cards_the_hand_and_the_side_each_have_their_odds(variant):
    rules, dice = VARIANTS[variant], Random(100 + variant)
    for _ in range(4):
        question = random_question(dice, rules, with_partner=True, left=10)
        assert asdict(hand_odds(question, rules)) == brute_force(question, rules), question
        assert asdict(side_odds(question, rules)) == brute_force(question, rules, for_side=True)


def test_what_the_partner_declared_changes_the_odds_and_is_counted_exactly():
    hand, left = cards("Co Cc 5o 4o"), cards("Ro Rc Re 3o Ce So Sc 7o 6o 5c 1o 2o 1c")
    question = OddsQuestion(hand, 2, seen=tuple(others(hand, left)))
    told = replace(question, pares=(True, True, None, False), juego=(True, None, None, None))
    untold = replace(told, pares=(None, True, None, False), juego=(None,) * 4)
    assert asdict(hand_odds(told, STANDARD)) == brute_force(told, STANDARD)
    assert hand_odds(told, STANDARD).pares != hand_odds(untold, STANDARD).pares


@pytest.mark.parametrize(
    ("option", "hand", "left", "round"),
    [
        ("four_of_a_kind_top", "4o 4c 4e 4b", "Ro Rc Re Co Cc 5o 5c 6o 7o 1o 1c So", "pares"),
        ("real_31", "Ro Rc Co 1o", "7o 7c 7e 7b So Sc Ce Re 1c 4o 5o 6o", "juego"),
        ("real_31", "7o 7c 7e So", "Ro Rc Co 1o 7b Sc Ce Re 1c 4o 5o 6o", "juego"),
    ],
)
def test_a_house_rule_changes_the_odds_of_the_hands_that_it_is_about(option, hand, left, round):
    question = OddsQuestion(cards(hand), 1, seen=tuple(others(cards(hand), cards(left))))
    rules = replace(STANDARD, **{option: True})
    assert asdict(hand_odds(question, rules)) == brute_force(question, rules)
    assert hand_odds(question, rules).of(round) != hand_odds(question, STANDARD).of(round)


def test_no_other_option_is_read_by_the_rankings():
    read = set()

    class Watched:
        def __getattr__(self, option):
            read.add(option)
            return getattr(STANDARD, option)

    for hand, round in product(("RRRR", "777S", "1456"), ROUNDS):
        strength(round, tuple(hand), Watched())
    assert read == set(RANKING_OPTIONS)


def over_the_whole_deck(hand, seat, round, rules):
    """Every second hand of the 36 cards, against one first hand of each set of ranks."""
    left, own = others(hand), strength(round, hand, rules)
    worth = cache(lambda ranks: strength(round, ranks, rules))
    masks = defaultdict(list)
    for places in combinations(range(36), 4):
        masks[tuple(sorted(left[at][0] for at in places))].append(sum(1 << at for at in places))
    first, second = (
        [it for ranks, it in masks.items() if (worth(ranks), -at) < (own, -seat)]
        for at in ((seat + 1) % 4, (seat + 3) % 4)
    )
    seconds = np.concatenate(second)
    return sum(len(it) * int((seconds & it[0] == 0).sum()) for it in first) / (58_905 * 35_960)


@pytest.mark.parametrize(
    ("hand", "seat", "round", "preset"),
    [
        ("Ro Rc 4o 1o", 0, "pares", "standard"),
        ("Co Cc Ce 7o", 0, "pares", "standard"),
        ("Ro 3c Co 1o", 2, "juego", "basic"),
        ("1o 3c 5o Co", 1, "chica", "basque"),
    ],
)
def test_with_nothing_known_the_odds_are_those_of_the_whole_deck(hand, seat, round, preset):
    odds = hand_odds(OddsQuestion(cards(hand), seat), PRESETS[preset])
    assert odds.of(round) == over_the_whole_deck(cards(hand), seat, round, PRESETS[preset])


def test_with_eight_kings_a_pair_of_kings_wins_pares_slightly_more_often_than_three_caballos():
    """The published paradox: the better hand leaves all eight kings to the opponents."""
    pair, medias = (hand_odds(OddsQuestion(tuple(it)), STANDARD).pares for it in ("RR41", "CCC7"))
    assert strength("pares", tuple("RR41"), STANDARD) < strength("pares", tuple("CCC7"), STANDARD)
    assert 0 < pair - medias < 0.01


def test_the_kinds_of_hand_add_up_to_the_published_counts():
    rankings, kinds = hand_rankings(STANDARD), card_sets(8, 4)
    hands = kinds.draws(rankings.deck_without(())) / kinds.orders()
    assert (len(hands), hands.sum(), len(hand_rankings(PRESETS["basque"]).kinds)) == (
        330,
        91_390,
        715,
    )
    assert [hands[rankings.holding[it]].sum() for it in DECLARED] == [51_710, 24_444]


@pytest.mark.parametrize("preset", ["standard", "basque"])
def test_what_the_partner_may_declare_adds_up_to_knowing_nothing(preset):
    """On a whole deck, where the counts are largest."""
    rules, hand = PRESETS[preset], cards("Ro Co Cc 5o")
    has = cache(lambda ranks: holds("pares", ranks, rules))
    thirds = Counter(map(has, combinations([card[0] for card in others(hand)], 4)))
    told = {it: OddsQuestion(hand, 1, pares=(None, None, None, it)) for it in (True, False)}
    mixed = sum(hand_odds(told[it], rules).grande * thirds[it] for it in told) / thirds.total()
    assert mixed == pytest.approx(hand_odds(OddsQuestion(hand, 1), rules).grande, abs=1e-14)


def test_a_hand_that_cannot_lose_has_exactly_one_and_its_equal_loses_only_to_a_lower_seat():
    by_seat = [hand_odds(OddsQuestion(tuple("RRC1"), seat), STANDARD).juego for seat in range(4)]
    assert by_seat[0] == 1
    assert 1 > by_seat[1] == by_seat[2] > by_seat[3]


@pytest.mark.parametrize(
    ("question", "code"),
    [
        (OddsQuestion(tuple("RRC")), "wrong_hand_size"),
        (OddsQuestion(tuple("RRC7"), partner=tuple("12345")), "wrong_hand_size"),
        (OddsQuestion(tuple("CCC7"), partner=tuple("CC45")), "impossible_cards"),
        (OddsQuestion(DECK[:4], seen=DECK[4:29]), "impossible_cards"),
        (
            OddsQuestion(
                tuple("4444"), seen=tuple(RANKS[7:] * 4 + "3333"), juego=(None, True, None, None)
            ),
            "impossible_declarations",
        ),
    ],
)
def test_what_no_deal_can_give_is_refused(question, code):
    with pytest.raises(Refusal) as refused:
        hand_odds(question, STANDARD)
    assert refused.value.code == code
