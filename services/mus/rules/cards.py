"""The forty cards, the ways people write them, and what one deck can hold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

from mus.rules.refusal import Malformed, Refusal

Card = str
"""Rank then suit, as in `Re`; a scribe may leave the suit out."""

Cards = tuple[Card, ...]
Hands = tuple[Cards | None, ...]
"""One hand for each seat; None where it is not known."""

RANKS = "1234567SCR"
SUITS = "oceb"
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
HAND_SIZE = 4
STOCK_SIZE = len(DECK) - 4 * HAND_SIZE
UNKNOWN_HANDS: Hands = (None, None, None, None)

_OTHER_RANK_NAMES = {"1": "a e", "S": "10 j kn v", "C": "11 q d", "R": "12 k"}
_SUIT_NAMES = {"": [""], "o": "o♦♢", "c": "c♥♡", "e": "e♠♤", "b": "b♣♧"}
_SPELLINGS = {
    rank_name + suit_name: rank + suit
    for rank in RANKS
    for rank_name in (rank.lower(), *_OTHER_RANK_NAMES.get(rank, "").split())
    for suit, suit_names in _SUIT_NAMES.items()
    for suit_name in suit_names
}
_WITH_EIGHT_KINGS = {"3": "R", "2": "1"}


def read_card(text: str) -> Card:
    # Phones put a variation selector after a suit symbol.
    card = _SPELLINGS.get(text.strip().lower().rstrip("\ufe0e\ufe0f"))
    if card is None:
        raise Malformed("unknown_card", "{text} is not a card", text=text[:20])
    return card


def read_cards(texts: Iterable[str]) -> Cards:
    return tuple(map(read_card, texts))


def read_hands(hands: Sequence[Sequence[str] | None] | None) -> Hands:
    if hands is None:
        return UNKNOWN_HANDS
    if len(hands) != 4 or any(hand is not None and len(hand) != HAND_SIZE for hand in hands):
        raise Refusal("wrong_hand_size", "there are four hands, each of four cards")
    return tuple(None if hand is None else read_cards(hand) for hand in hands)


def played_rank(card: Card, kings: int) -> str:
    """The rank that a card plays as: with 8 kings, threes are kings and twos are aces."""
    return _WITH_EIGHT_KINGS.get(card[0], card[0]) if kings == 8 else card[0]


def may_be_same(one: Card, other: Card, kings: int) -> bool:
    """Whether two writings can stand for one card: `R` may be `Re`, and with 8 kings `3c`."""
    return one == other or _covers(one, other, kings) or _covers(other, one, kings)


def _covers(loose: Card, card: Card, kings: int) -> bool:
    return loose in (card[0], played_rank(card, kings))


def pick(hand: Cards, wanted: Cards, kings: int) -> Cards | None:
    """The cards of the hand that are meant, as closely as they match; None if it lacks any."""
    readings = [
        held
        for held in permutations(hand, len(wanted))
        if all(may_be_same(a, b, kings) for a, b in zip(held, wanted, strict=True))
    ]
    return max(readings, key=lambda held: _likeness(held, wanted), default=None)


def _likeness(held: Cards, wanted: Cards) -> int:
    return sum((a == b) + (a[0] == b[0]) for a, b in zip(held, wanted, strict=True))


def without(hand: Cards, cards: Cards) -> Cards:
    kept = list(hand)
    for card in cards:
        kept.remove(card)
    return tuple(kept)


def known_cards(hands: Hands) -> Cards:
    return tuple(card for hand in hands for card in hand or ())


def surplus(cards: Cards, kings: int) -> Card | None:
    """A card or rank that occurs more often than one deck allows, if there is one."""
    suited = Counter(card for card in cards if len(card) == 2)
    if twice := next((card for card, count in suited.items() if count > 1), None):
        return twice
    # A bare R or 1 may be a three or a two, so it counts only against the eight.
    doubled = ("R", "1") if kings == 8 else ()
    written = Counter(card[0] for card in cards if card not in doubled)
    played = Counter(played_rank(card, kings) for card in cards)
    return next(
        (rank for rank in RANKS if written[rank] > 4 or played[rank] > 4 + 4 * (rank in doubled)),
        None,
    )


def check_one_deck(cards: Cards, kings: int) -> None:
    if card := surplus(cards, kings):
        raise impossible(card)


def impossible(card: Card) -> Refusal:
    return Refusal("impossible_cards", "no deck holds these cards: one {card} too many", card=card)
