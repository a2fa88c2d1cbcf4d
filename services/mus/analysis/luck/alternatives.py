"""The cards that could have come instead, as a sample in which every outcome is equally likely.

The shuffles are seeded by the cards that did come. So a figure can be repeated anywhere, and the
sample's error differs from deal to deal instead of adding up.
"""

from hashlib import shake_256

import numpy as np

from mus.analysis.luck.features import Ranks

SAMPLE = 480
UNSEEN = -1
"""Stands for a card that is to be filled in."""


def filled(hands: Ranks, stock: Ranks, seed: bytes, pile: Ranks | None = None) -> Ranks:
    """Many copies of the hands, with their unseen cards drawn from the stock, from mano on.

    When the stock runs out, the rest come from the pile, shuffled.
    """
    gaps = hands == UNSEEN
    if not gaps.any():
        return hands[None]
    cards = _orders(stock, seed)
    if pile is not None and gaps.sum() > len(stock):
        cards = np.hstack([cards, _orders(pile, seed + b"pile")])
    copies = np.repeat(hands[None], SAMPLE, axis=0)
    copies[:, gaps] = cards[:, : gaps.sum()]
    return copies


def _orders(cards: Ranks, seed: bytes) -> Ranks:
    """Shuffles, each cut at every card in turn, so that all come to each place about as often."""
    size = len(cards)
    if not size:
        return np.zeros((SAMPLE, 0), np.int64)
    shuffles = -(-SAMPLE // size)
    keys = np.frombuffer(shake_256(seed).digest(8 * shuffles * size), "<u8")
    shuffled = cards[keys.reshape(shuffles, size).argsort(axis=1, kind="stable")]
    cuts = (np.arange(size)[:, None] + np.arange(size)) % size
    return shuffled[:, cuts].reshape(-1, size)[:SAMPLE]
