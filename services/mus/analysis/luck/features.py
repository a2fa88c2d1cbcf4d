"""Describe many positions at once: four hands, from mano on, and the stones that each side lacks.

Everything is seen from mano's side.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from mus.analysis.odds.kinds import card_sets
from mus.analysis.odds.rankings import RANKING_OPTIONS, hand_rankings
from mus.rules.cards import HAND_SIZE
from mus.rules.count import BONUSES
from mus.rules.hands import pares, points
from mus.rules.ruleset import BASIC, Ruleset
from mus.rules.terms import ROUNDS

Figures = NDArray[np.float64]
Ranks = NDArray[np.int64]
"""Cards, as places in `HandRankings.ranks`."""

_STAKES = (0, 2, 6)
"""The deal is counted out with each of these accepted on its hardest-fought rounds."""


@dataclass(frozen=True)
class HandTable:
    kinds: NDArray[np.int64]
    """Indexed by four ranks, in any order."""

    shares: Figures
    """By round and kind: the share of hands in the round that are no better. 0 if not in it."""

    bonuses: Figures
    """By round and kind."""


def features(rules: Ruleset, hands: Ranks, lacking: Figures) -> Figures:
    """A row for each position. `hands` is by position, seat and card; `lacking` by side first."""
    table = _hand_table(*(getattr(rules, option) for option in RANKING_OPTIONS))
    kinds = table.kinds[tuple(hands.T)]
    shares, bonuses = table.shares[:, kinds], table.bonuses[:, kinds]
    has_juego = shares[3].any(axis=0)
    # Punto takes juego's place when nobody has it.
    shares = np.stack([*shares[:3], np.where(has_juego, shares[3], shares[4])])
    ours, theirs = shares[:, ::2].max(axis=1), shares[:, 1::2].max(axis=1)
    first_best = shares.argmax(axis=1)
    won = (1 - 2 * (first_best % 2)) * (np.maximum(ours, theirs) > 0)
    fought = np.minimum(ours, theirs) ** 2
    earned = np.where(won > 0, bonuses[:4, ::2].sum(axis=1), bonuses[:4, 1::2].sum(axis=1))
    stones = np.maximum(1, earned * rules.bonuses)
    content = ((bonuses[2] > 1) | (bonuses[3] > 0)).sum(axis=0)
    rows = [
        *won,
        *(won * fought),
        *(won * fought**4),
        *(won * stones / 3),
        *ours**2,
        *theirs**2,
        *shares[:, ::2].min(axis=1),
        *shares[:, 1::2].min(axis=1),
        has_juego,
        content == 0,
        content / 2,
        *(row for stake in _STAKES for row in _counted(won, stones + stake * fought, lacking)),
        *_of_score(lacking),
        np.full(len(hands), rules.bonuses),
        np.full(len(hands), rules.kings == 4),
    ]
    return np.stack(rows, dtype=np.float64).T


def _lead(lacking: Figures) -> Figures:
    roots = np.sqrt(np.maximum(lacking, 0) + 2)
    return np.asarray(np.tanh(0.5 * (roots[1] - roots[0])))


def _of_score(lacking: Figures) -> list[Figures]:
    lead = _lead(lacking)
    return [lead, lead**2, *np.exp(-lacking / 4), *np.exp(-lacking / 20)]


def _counted(won: NDArray[np.int64], stones: Figures, lacking: Figures) -> list[Figures]:
    """Pay the rounds in order: who gets out first, if anyone does, and how the lead moves."""
    left, out = lacking.copy(), np.zeros(lacking.shape[1])
    for side, paid in zip(won, stones, strict=True):
        left -= paid * np.stack([side > 0, side < 0])
        out = np.where((out == 0) & (left.min(axis=0) <= 0), side, out)
    return [out, 3 * (np.where(out == 0, _lead(left), out) - _lead(lacking))]


@cache
def _hand_table(*options: int) -> HandTable:
    rules = replace(BASIC, **dict(zip(RANKING_OPTIONS, options, strict=True)))
    rankings = hand_rankings(rules)
    sets = card_sets(len(rankings.ranks), HAND_SIZE)
    ways = sets.draws(rankings.deck_without(())) / sets.orders()
    shares, bonuses = np.zeros((2, len(ROUNDS), len(ways)))
    for row, round in enumerate(ROUNDS):
        held = ~rankings.holding["juego"] if round == "punto" else rankings.holding.get(round, True)
        below = np.bincount(rankings.places[round], ways * held).cumsum()
        shares[row] = held * below[rankings.places[round]] / below[-1]
    for hand, kind in rankings.kinds.items():
        total = points(hand, rules)
        bonuses[2, kind] = BONUSES.get(pares(hand, rules) or "", 0)
        bonuses[3, kind] = BONUSES["31" if total == 31 else "juego"] * (total >= 31)
    kinds = np.array([rankings.kind_of(hand) for hand in product(rankings.ranks, repeat=HAND_SIZE)])
    return HandTable(kinds.reshape((len(rankings.ranks),) * HAND_SIZE), shares, bonuses)
