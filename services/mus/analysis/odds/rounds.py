"""The chance that a hand, or a side, beats both opponents in each round.

Every deal of the unseen cards that fits what was declared is taken as equally likely.
"""

from collections.abc import Mapping

import numpy as np

from mus.analysis.odds.counting import Wanted, deals_of_three, deals_of_two
from mus.analysis.odds.question import OddsQuestion, RoundOdds, check_cards
from mus.analysis.odds.rankings import HandRankings, hand_rankings
from mus.rules.cards import Cards
from mus.rules.count import DECLARED_ROUNDS
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.terms import ROUNDS, SEATS, Round, partner_of, seat_after

Kinds = Mapping[int, int]
"""The kind of hand at some seats."""


def hand_odds(question: OddsQuestion, rules: Ruleset) -> RoundOdds:
    """The odds of the hand alone. The partner's cards are only cards that no opponent has."""
    return _odds(question, rules, {question.seat: question.hand})


def side_odds(question: OddsQuestion, rules: Ruleset) -> RoundOdds:
    """The odds that this hand or the partner's, if it is known, beats both opponents'."""
    return _odds(question, rules, question.known_hands())


def _odds(question: OddsQuestion, rules: Ruleset, hands: Mapping[int, Cards]) -> RoundOdds:
    check_cards(question, rules)
    rankings = hand_rankings(rules)
    ours = {seat: rankings.kind_of(hand) for seat, hand in hands.items()}
    deals, deals_at_punto, *wins = _count(question, rankings, ours)
    if not deals:
        raise Refusal(
            "impossible_declarations", "no deal of the other cards fits what was declared"
        )
    grande, chica, pares, juego, punto = wins
    at_punto = deals_at_punto and not _side_has_juego(question, rankings)
    return RoundOdds(
        grande=grande / deals,
        chica=chica / deals,
        pares=pares / deals if _held("pares", rankings, ours) else None,
        juego=juego / deals if _held("juego", rankings, ours) else None,
        punto=punto / deals_at_punto if at_punto else None,
    )


def _count(question: OddsQuestion, rankings: HandRankings, ours: Kinds) -> list[float]:
    """Count all deals, those with no juego against us, and those that we win in each round."""
    deck = rankings.deck_without(question.known_cards())
    opponent = seat_after(question.seat)
    first, second = (
        _outcomes(rankings, ours, seat) & _as_declared(question, rankings, seat)
        for seat in (opponent, partner_of(opponent))
    )
    partner = _as_declared(question, rankings, partner_of(question.seat))
    if question.partner is not None or partner.all():
        return list(map(float, deals_of_two(deck, first, second)))
    # What the partner declared says something of the cards that are left for the opponents.
    return list(map(float, deals_of_three(deck, first, second, partner)))


def _outcomes(rankings: HandRankings, ours: Kinds, opponent: int) -> Wanted:
    """The hands of one opponent that each of those counts takes in."""
    no_juego = ~rankings.holding["juego"]
    beaten = {round: _beaten(round, rankings, ours, opponent) for round in ROUNDS}
    beaten["punto"] &= no_juego
    return np.stack([np.ones_like(no_juego), no_juego, *beaten.values()])


def _beaten(round: Round, rankings: HandRankings, ours: Kinds, opponent: int) -> Wanted:
    """Of equal hands the lower seat wins. Those without pares or juego rank below all with."""
    places = rankings.places[round] * len(SEATS)
    best = max(places[kind] - seat for seat, kind in ours.items())
    return np.asarray(places - opponent < best)


def _as_declared(question: OddsQuestion, rankings: HandRankings, seat: int) -> Wanted:
    fitting = np.ones((1, len(rankings.kinds)), np.bool_)
    for round in DECLARED_ROUNDS:
        if (has := question.declared(round)[seat]) is not None:
            fitting &= rankings.holding[round] == has
    return fitting


def _held(round: Round, rankings: HandRankings, kinds: Kinds) -> bool:
    return any(rankings.holding[round][kind] for kind in kinds.values())


def _side_has_juego(question: OddsQuestion, rankings: HandRankings) -> bool:
    known = {seat: rankings.kind_of(hand) for seat, hand in question.known_hands().items()}
    declared = question.partner is None and question.juego[partner_of(question.seat)]
    return bool(declared) or _held("juego", rankings, known)
