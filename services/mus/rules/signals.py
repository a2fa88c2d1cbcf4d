"""The agreed gestures, and when each tells the truth."""

from collections.abc import Mapping

from mus.rules.cards import Cards
from mus.rules.hands import pares, points, ranks
from mus.rules.ruleset import SIGNAL_TABLES, Ruleset

_ACE, _KING = 1, 10


def gestures(rules: Ruleset) -> Mapping[str, str]:
    """The meaning of each gesture in use."""
    table = SIGNAL_TABLES[rules.signals] if isinstance(rules.signals, str) else rules.signals
    return {gesture: meaning for meaning, gesture in table.items()}


def true_meanings(hand: Cards, rules: Ruleset, *, at_punto: bool = False) -> list[str]:
    held, total, kind = ranks(hand, rules), points(hand, rules), pares(hand, rules)
    truths = {
        "two_kings": held.count(_KING) >= 2,
        "two_aces": held.count(_ACE) >= 2,
        "duples": kind == "duples",
        "medias": kind == "medias",
        "three_aces": held.count(_ACE) >= 3,
        "pares": kind is not None,
        "31": total == (30 if at_punto else 31),
        "juego": total > 31,
        "30": total == 30,
        "29": total == 29,
    }
    return [meaning for meaning, true in truths.items() if true] or ["nothing"]
