"""Every kind of hand in the order that the rules engine gives it, for each round."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from mus.analysis.odds.kinds import Counts, card_sets
from mus.rules.cards import DECK, HAND_SIZE, RANKS, Cards, played_rank
from mus.rules.count import DECLARED_ROUNDS
from mus.rules.hands import Strength, holds, strength
from mus.rules.ruleset import BASIC, Ruleset
from mus.rules.terms import ROUNDS, Round

RANKING_OPTIONS = ("kings", "four_of_a_kind_top", "real_31")
"""The options of a ruleset that change which hand wins."""


@dataclass(frozen=True)
class HandRankings:
    kings: int
    ranks: str
    kinds: dict[Cards, int]
    places: dict[Round, NDArray[np.int64]]
    """A greater place wins, and equal hands share one."""

    holding: dict[Round, NDArray[np.bool_]]
    """Whether each kind has pares, and juego."""

    def kind_of(self, hand: Cards) -> int:
        return self.kinds[tuple(sorted(played_rank(card, self.kings) for card in hand))]

    def deck_without(self, cards: Cards) -> Counts:
        left = Counter(played_rank(card, self.kings) for card in DECK)
        left.subtract(played_rank(card, self.kings) for card in cards)
        return np.array([left[rank] for rank in self.ranks], np.float64)


def hand_rankings(rules: Ruleset) -> HandRankings:
    return _rankings(*(getattr(rules, option) for option in RANKING_OPTIONS))


@cache
def _rankings(*options: int) -> HandRankings:
    rules = replace(BASIC, **dict(zip(RANKING_OPTIONS, options, strict=True)))
    ranks = "".join(rank for rank in RANKS if played_rank(rank, rules.kings) == rank)
    sets = card_sets(len(ranks), HAND_SIZE)
    hands = [tuple(sorted(ranks[rank] for rank in kind)) for kind in sets.cards.T]
    return HandRankings(
        kings=rules.kings,
        ranks=ranks,
        kinds={hand: kind for kind, hand in enumerate(hands)},
        places={it: _places([strength(it, hand, rules) for hand in hands]) for it in ROUNDS},
        holding={
            it: np.array([holds(it, hand, rules) for hand in hands]) for it in DECLARED_ROUNDS
        },
    )


def _places(strengths: list[Strength]) -> NDArray[np.int64]:
    places = {each: place for place, each in enumerate(sorted(set(strengths)))}
    return np.array([places[each] for each in strengths], np.int64)
