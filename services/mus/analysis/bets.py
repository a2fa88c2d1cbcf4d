"""The odds of the hand behind each bet of a deal, and behind each answer to one."""

from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from mus.analysis.odds.question import OddsQuestion, RoundOdds
from mus.analysis.stretches import Stretch
from mus.rules.cards import Cards
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.state import Deal
from mus.rules.terms import Round, partner_of, speaking_order
from mus.rules.views.deal import call_view

BETTING_CALLS = ("bet", "raise", "ordago", "accept", "decline")


class BetOdds(Struct, frozen=True):
    seat: int
    round: Round
    call: str
    odds: float | None
    """That the hand beats both opponents'. None if it is not known, or is not in the round."""


def bets_of(stretch: Stretch) -> tuple[BetOdds, ...]:
    """No card changes after the cut, so a hand that was first seen at the showdown will do."""
    deals = [(event, state.deal) for event, state in stretch.steps if state.deal]
    hands, odds_of = deals[-1][1].hands, cache(partial(_odds, stretch.before.rules))
    bets = []
    for event, deal in deals:
        call = call_view(event)
        if call and call.round and call.type in BETTING_CALLS:
            hand = hands[call.seat]
            odds = odds_of(_question(deal, call.seat, hand)) if hand else None
            chance = odds.of(call.round) if odds else None
            bets.append(BetOdds(call.seat, call.round, call.type, chance))
    return tuple(bets)


def odds_with_partner(stretch: Stretch, deal: Deal, seat: int) -> float | None:
    """That either of a side's hands wins the round being bet on, if both are known."""
    hands = next(state.deal.hands for _, state in reversed(stretch.steps) if state.deal)
    hand, partner = hands[seat], hands[partner_of(seat)]
    if not (hand and partner):
        return None
    odds = _odds(stretch.before.rules, replace(_question(deal, seat, hand), partner=partner))
    return odds.of(deal.round) if odds else None


def _question(deal: Deal, seat: int, hand: Cards) -> OddsQuestion:
    """What the player knew: their own cards, and what had been declared so far."""
    order = speaking_order(deal.mano)
    pares, juego = (
        tuple(declared[each] for each in order) for declared in (deal.pares, deal.juego)
    )
    return OddsQuestion(hand, order.index(seat), pares=pares, juego=juego)


def _odds(rules: Ruleset, question: OddsQuestion) -> RoundOdds | None:
    """Of the hand alone, unless the question holds the partner's."""
    from mus.analysis.odds.rounds import side_odds  # It loads numpy.

    try:
        return side_odds(question, rules)
    except Refusal:  # Somebody declared what the cards do not allow.
        return None
