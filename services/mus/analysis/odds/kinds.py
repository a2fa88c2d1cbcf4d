"""Sets of cards with the suits left out, numbered so that arrays can be indexed by them.

A rank is a number from 0. Four cards come in 330 kinds with eight ranks, and 715 with ten.
"""

from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from mus.rules.cards import HAND_SIZE

Counts = NDArray[np.float64]
"""Whole numbers, all below 2**53, so that floats hold them exactly."""

Numbers = NDArray[np.uint16]

_BASE = 2 * HAND_SIZE + 1


@dataclass(frozen=True)
class CardSets:
    """Every kind of set of one size. The last axis of each array runs over the kinds."""

    cards: NDArray[np.uint8]
    """The rank at each position, lowest first."""

    repeats: NDArray[np.uint8]
    """How many earlier positions have the same rank."""

    codes: NDArray[np.int64]
    """In ascending order. The code of two sets together is the sum of theirs."""

    def number(self, codes: NDArray[np.int64]) -> Numbers:
        return np.searchsorted(self.codes, codes).astype(np.uint16)

    def draws(self, deck: Counts) -> Counts:
        """The ways to draw each kind from a deck, a card for each position in turn."""
        ways = np.ones(len(self.codes))
        for rank, taken in zip(self.cards, self.repeats, strict=True):
            ways *= deck.take(rank) - taken
        return ways

    def orders(self) -> Counts:
        """How many of those draws give the same cards."""
        return np.asarray((self.repeats + 1.0).prod(axis=0))


@cache
def card_sets(ranks: int, size: int) -> CardSets:
    kinds = combinations_with_replacement(range(ranks), size)
    flat = np.fromiter(chain.from_iterable(kinds), np.uint8)
    cards = flat.reshape(-1, size).T if size else flat.reshape(0, 1)
    codes = np.zeros(cards.shape[1], np.int64)
    repeats = np.zeros(cards.shape, np.uint8)
    for position, rank in enumerate(cards):
        codes += _code(rank)
        repeats[position] = (cards[:position] == rank).sum(axis=0)
    order = codes.argsort()
    return CardSets(cards.take(order, axis=1), repeats.take(order, axis=1), codes[order])


@cache
def one_fewer(ranks: int, size: int) -> Numbers:
    """For each position and kind: the kind that is left without that card."""
    sets, smaller = card_sets(ranks, size), card_sets(ranks, size - 1)
    return np.stack([smaller.number(sets.codes - _code(rank)) for rank in sets.cards])


@cache
def one_more(ranks: int, size: int) -> tuple[Numbers, Counts]:
    """For each rank and kind: the kind with one more card of that rank, and how many it had."""
    sets, each = card_sets(ranks, size), np.arange(ranks, dtype=np.uint8)[:, None]
    held = (sets.cards[:, None] == each).sum(axis=0, dtype=np.float64)
    return card_sets(ranks, size + 1).number(sets.codes + _code(each)), held


@cache
def two_hands(ranks: int) -> Numbers:
    """For each two kinds of hand: the kind of their eight cards."""
    codes, both = card_sets(ranks, HAND_SIZE).codes, card_sets(ranks, 2 * HAND_SIZE)
    return np.stack([both.number(codes + code) for code in codes])


def _code(rank: NDArray[np.uint8]) -> NDArray[np.int64]:
    return np.asarray(_BASE ** rank.astype(np.int64))
