"""What is known of a deal when its odds are asked for, and the answer."""

from msgspec import Struct

from mus.rules.cards import HAND_SIZE, STOCK_SIZE, Cards, check_one_deck
from mus.rules.count import DECLARED_ROUNDS
from mus.rules.hands import holds
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.state import NOBODY, Declarations
from mus.rules.terms import Round, partner_of


class OddsQuestion(Struct, frozen=True):
    """Every seat here counts from mano, who is 0."""

    hand: Cards
    seat: int = 0
    partner: Cards | None = None
    seen: Cards = ()
    """Cards that nobody holds, such as one's own discards."""

    pares: Declarations = NOBODY
    juego: Declarations = NOBODY
    """By seat. What a known hand declared adds nothing to the count."""

    def known_hands(self) -> dict[int, Cards]:
        hands = {self.seat: self.hand, partner_of(self.seat): self.partner}
        return {seat: hand for seat, hand in hands.items() if hand is not None}

    def known_cards(self) -> Cards:
        return self.hand + (self.partner or ()) + self.seen

    def declared(self, round: Round) -> Declarations:
        return self.pares if round == "pares" else self.juego


class RoundOdds(Struct, frozen=True):
    """The chance of beating both opponents' cards. None for a round that the hand is not in."""

    grande: float
    chica: float
    pares: float | None
    juego: float | None
    punto: float | None
    """Supposes that neither opponent has juego."""

    def of(self, round: Round) -> float | None:
        chance: float | None = getattr(self, round)
        return chance


def check_cards(question: OddsQuestion, rules: Ruleset) -> None:
    """Refuse cards that one deck, dealt to four players, cannot account for."""
    for hand in question.known_hands().values():
        if len(hand) != HAND_SIZE:
            raise Refusal("wrong_hand_size", "a hand is four cards, not {count}", count=len(hand))
    if len(question.seen) > STOCK_SIZE:
        raise Refusal(
            "impossible_cards", "at most {most} cards can be in nobody’s hand", most=STOCK_SIZE
        )
    check_one_deck(question.known_cards(), rules.kings)


def check_declarations(question: OddsQuestion, rules: Ruleset) -> None:
    """Refuse a declaration that a known hand contradicts."""
    for round in DECLARED_ROUNDS:
        for seat, hand in question.known_hands().items():
            if question.declared(round)[seat] not in (None, holds(round, hand, rules)):
                raise Refusal(
                    "impossible_declarations",
                    "what was declared for {round} does not fit these cards: {cards}",
                    round=round,
                    cards=" ".join(hand),
                )
