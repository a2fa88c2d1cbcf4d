"""The verifiable shuffle, as docs/shuffle.md describes it."""

from hashlib import sha256

from mus.rules.cards import DECK, HAND_SIZE, Cards, Hands
from mus.rules.chance import Chance
from mus.rules.state import Dealer
from mus.rules.terms import SEATS

_DEALT = 4 * HAND_SIZE


def commitment_to(secret: str) -> str:
    return sha256(bytes.fromhex(secret)).hexdigest()


def seed_of(dealer: Dealer) -> bytes:
    # Hashing each seat's part first gives them all one length, so they cannot run together.
    parts = (sha256(bytes.fromhex(entropy or "")).digest() for entropy in dealer.entropy)
    return sha256(bytes.fromhex(dealer.secret) + b"".join(parts)).digest()


def deal_cards(dealer: Dealer, number: int, mano: int) -> tuple[Hands, Cards]:
    """The hands, dealt one card at a time from mano on, and the stock."""
    deck = tuple(Chance(seed_of(dealer), f"deal {number}").shuffled(DECK))
    return tuple(deck[(seat - mano) % 4 : _DEALT : 4] for seat in SEATS), deck[_DEALT:]


def reshuffle(dealer: Dealer, number: int, nth: int, pile: Cards) -> Cards:
    # Sorted first, so that the order in which players discarded makes no difference.
    chance = Chance(seed_of(dealer), f"deal {number} reshuffle {nth}")
    return tuple(chance.shuffled(sorted(pile, key=DECK.index)))
