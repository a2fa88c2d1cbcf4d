"""Count the ways to deal two or three hands of wanted kinds from one deck, exactly.

A deck is how many cards it has of each rank. `Wanted` has a row for each count to be made, which
says for each kind of hand whether it will do.
"""

import numpy as np
from numpy.typing import NDArray

from mus.analysis.odds.kinds import Counts, card_sets, one_fewer, one_more, two_hands
from mus.rules.cards import HAND_SIZE

Wanted = NDArray[np.bool_]

_KINDS_AT_ONCE = 32
_ORDERS_OF_A_HAND = 24


def deals_of_two(deck: Counts, first: Wanted, second: Wanted) -> Counts:
    hands = card_sets(len(deck), HAND_SIZE)
    ways = hands.draws(deck) / hands.orders()
    return np.asarray((first * ways * _hands_left(deck, second, HAND_SIZE)).sum(axis=1))


def deals_of_three(deck: Counts, first: Wanted, second: Wanted, third: Wanted) -> Counts:
    """The third hand has a single row, which holds for every count."""
    ranks, eight = len(deck), 2 * HAND_SIZE
    draws = card_sets(ranks, eight).draws(deck) * _hands_left(deck, third, eight)[0]
    orders = card_sets(ranks, HAND_SIZE).orders()
    seconds = second * (_ORDERS_OF_A_HAND / orders)
    kinds, total = np.flatnonzero(first.any(axis=0)), np.zeros(len(first))
    # A few kinds at a time, as all of them at once would take 8 MB and several threads.
    for start in range(0, len(kinds), _KINDS_AT_ONCE):
        some = kinds[start : start + _KINDS_AT_ONCE]
        ways = seconds @ draws.take(two_hands(ranks)[some]).T
        total += (first[:, some] * ways / (_ORDERS_OF_A_HAND * orders[some])).sum(axis=1)
    return total


def _hands_left(deck: Counts, wanted: Wanted, size: int) -> Counts:
    """For each kind of set of `size` cards: the wanted hands in the deck without those cards.

    By inclusion and exclusion: all wanted hands, less those that hold each one of the cards, plus
    those that hold each two, and so on. The sums over subsets are built up a card at a time.
    """
    holding = _hands_holding(deck, wanted)
    total = holding[0]
    for cards in range(1, size + 1):
        subsets = one_fewer(len(deck), cards)
        total = np.asarray(sum(total.take(each, axis=1) for each in subsets)) / (size - cards + 1)
        if cards <= HAND_SIZE:
            total += (-1) ** cards * holding[cards]
    return np.rint(total)


def _hands_holding(deck: Counts, wanted: Wanted) -> list[Counts]:
    """For sets of no cards up to four: the wanted hands that hold one given set of each kind."""
    holding = [wanted.astype(np.float64)]
    for size in reversed(range(HAND_SIZE)):
        larger, held = one_more(len(deck), size)
        by_next_card = holding[0].take(larger, axis=1) * (deck[:, None] - held)
        holding.insert(0, by_next_card.sum(axis=1) / (HAND_SIZE - size))
    return holding
