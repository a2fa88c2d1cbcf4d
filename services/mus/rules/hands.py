"""What a hand is worth in each round. A greater strength wins; mano breaks ties."""

from collections import Counter
from typing import Literal

from mus.rules.cards import RANKS, Cards, played_rank
from mus.rules.ruleset import Ruleset
from mus.rules.terms import Round

Strength = tuple[int, ...]
Pares = Literal["par", "medias", "duples"]

_JUEGOS_WORST_FIRST = (33, 34, 35, 36, 37, 40, 32, 31)
_PARES_WORST_FIRST = (None, "par", "medias", "duples")


def ranks(hand: Cards, rules: Ruleset) -> list[int]:
    """The hand's ranks from the lowest card up: 1 is an ace and 10 a king."""
    return sorted(RANKS.index(played_rank(card, rules.kings)) + 1 for card in hand)


def points(hand: Cards, rules: Ruleset) -> int:
    return sum(rank if rank <= 7 else 10 for rank in ranks(hand, rules))


def pares(hand: Cards, rules: Ruleset) -> Pares | None:
    counts = Counter(ranks(hand, rules)).values()
    if 3 in counts:
        return "medias"
    pairs = sum(count // 2 for count in counts)
    return "duples" if pairs == 2 else "par" if pairs else None


def holds(round: Round, hand: Cards, rules: Ruleset) -> bool:
    """Whether the hand has pares or juego, as its player should declare."""
    return pares(hand, rules) is not None if round == "pares" else points(hand, rules) >= 31


def strength(round: Round, hand: Cards, rules: Ruleset) -> Strength:
    match round:
        case "grande":
            return tuple(reversed(ranks(hand, rules)))
        case "chica":
            return tuple(-rank for rank in ranks(hand, rules))
        case "pares":
            return _pares_strength(hand, rules)
        case "juego":
            return _juego_strength(hand, rules)
        case "punto":
            return (points(hand, rules),)


def _pares_strength(hand: Cards, rules: Ruleset) -> Strength:
    counts = Counter(ranks(hand, rules))
    paired = sorted((rank for rank in counts for _ in range(counts[rank] // 2)), reverse=True)
    on_top = rules.four_of_a_kind_top and 4 in counts.values()
    return (_PARES_WORST_FIRST.index(pares(hand, rules)), on_top, *paired)


def _juego_strength(hand: Cards, rules: Ruleset) -> Strength:
    total = points(hand, rules)
    if total < 31:
        return ()
    real = rules.real_31 and sorted(card[0] for card in hand) == ["7", "7", "7", "S"]
    return (_JUEGOS_WORST_FIRST.index(total), real)
