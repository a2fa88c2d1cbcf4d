"""What a deal's cards added to side 0's chance, beyond what the cards that could have come would.

The hands are valued by a linear model of who holds each round. It loads numpy.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from mus.analysis.baseline.chance import chance_of_game, chances_after_game
from mus.analysis.odds.rankings import hand_rankings
from mus.analysis.stretches import Judged, Stretch
from mus.rules import events as ev
from mus.rules import hands as held
from mus.rules.cards import DECK, HAND_SIZE, Cards, played_rank, without
from mus.rules.ruleset import BASIC
from mus.rules.state import Deal, Match, add
from mus.rules.terms import speaking_order

Figures = NDArray[np.float64]

WEIGHTS = {
    True: (
        -0.02, 0.215, -0.069, 0.089, -0.091, 0.099, -0.051, -0.271, 0.483, 0.117,
        0.107, 0.132, 0.067, -0.043, -0.04, -0.14, 0.23,
        -0.07, -0.031, 0.196, -0.051, 0.14, -0.087, -0.008, 0.373, -0.018, -0.004,
        -0.178, -0.158, 0.343, 0.172, 0.132, 0.501, -0.579,
    ),
    False: (
        0.029, 0.13, -0.011, 0.059, 0.037, -0.042, 0.072, -0.102, 0.446, 0.008,
        0.05, 0.011, 0.154, -0.002, 0.003, 0.051, 0.039,
        -0.069, 0.005, 0.033, 0.004, -0.041, 0.075, -0.026, 0.155, -0.168, 0.002,
        0.026, -0.022, 0.046, 0.003, 0.041, 0.026, -0.104,
    ),
}  # fmt: skip
"""With bonuses and without: of each of `_features`, by the stones and then the game at stake."""

USUAL_STONES = 6
"""A deal weighs as much as this many stones would, to one side or the other."""
DRAWS_TRIED = 48

_PARES_STONES = {None: 0, "par": 1, "medias": 2, "duples": 3}


def luck_of_deal(stretch: Stretch) -> tuple[float | None, Judged]:
    surprise, judged = surprise_of(stretch)
    weights = WEIGHTS[stretch.before.rules.bonuses]
    return None if surprise is None else float(surprise @ weights), judged


def surprise_of(stretch: Stretch) -> tuple[Figures | None, Judged]:
    """How far each feature of the cards was from what was to be expected, by what was at stake."""
    last = next(state.deal for _, state in reversed(stretch.steps) if state.deal)
    struck = any(isinstance(e, ev.DealEnded) and e.ending == "redealt" for e, _ in stretch.steps)
    asked = list(_before_each_mus(stretch))
    match = stretch.before
    if not struck and all(all(deal.hands) for deal in asked):
        draws = (_of_draw(match, before, after) for before, after in pairwise(asked))
        return np.outer(_stakes(match), sum(draws, _of_deal(match, asked[0]))).ravel(), "all"
    if struck or not all(last.hands):
        return None, "nothing"
    judged: Judged = "final_hands" if len(asked) > 1 else "all"
    return np.outer(_stakes(match), _of_deal(match, last)).ravel(), judged


def _before_each_mus(stretch: Stretch) -> Iterator[Deal]:
    """The deal as it was dealt, and after each exchange of cards."""
    for event, state in stretch.steps:
        if isinstance(event, ev.CardsDealt) or event == ev.PhaseBegun("mus"):
            yield state.current_deal


def _stakes(match: Match) -> tuple[float, float]:
    """How much of the match hangs on a usual deal's stones, and on the whole game."""
    if_lost, if_won = chances_after_game(match)
    gained, lost = (
        chance_of_game(add(match.score.stones, side, USUAL_STONES), match.target) for side in (0, 1)
    )
    now = chance_of_game(match.score.stones, match.target)
    return (if_won - if_lost) * (gained - lost), (if_won - if_lost) * now * (1 - now)


def _of_deal(match: Match, deal: Deal) -> Figures:
    """The same hands were as likely to go to the other side, so this averages zero."""
    hands = [hand or () for hand in deal.hands]
    dealt, swapped = _features(match, deal.mano, [hands, [hands[seat ^ 1] for seat in range(4)]])
    return np.asarray((dealt - swapped) / 2)


def _of_draw(match: Match, before: Deal, after: Deal) -> Figures | float:
    """Against other draws to the same kept cards. One that needed a new stock is not judged."""
    if after.reshuffles > before.reshuffles:
        return 0.0
    hands = [hand or () for hand in before.hands]
    thrown = [(discard and discard.cards) or () for discard in after.discards]
    kept = list(map(without, hands, thrown))
    stock = _stock(sum(hands, before.pile), match.rules.kings)
    dice, tried = np.random.default_rng([before.number, len(before.pile)]), []
    for _ in range(DRAWS_TRIED):
        cards = (stock[place] for place in dice.permutation(len(stock)))
        tried.append([(*own, *(next(cards) for _ in range(HAND_SIZE - len(own)))) for own in kept])
    found = _features(match, after.mano, [[hand or () for hand in after.hands], *tried])
    return np.asarray(found[0] - found[1:].mean(axis=0))


def _stock(gone: Cards, kings: int) -> list[str]:
    """The ranks that are left. A scribe need not have noted the suits."""
    left = Counter(played_rank(card, kings) for card in DECK)
    left.subtract(played_rank(card, kings) for card in gone)
    return sorted(left.elements())


def _features(match: Match, mano: int, deals: list[list[Cards]]) -> Figures:
    """For each set of four hands, and for side 0: who holds each round, and how strongly."""
    rankings, order = hand_rankings(match.rules), speaking_order(mano)
    kinds = np.array([[rankings.kind_of(hands[seat]) for seat in order] for hands in deals])
    places = {round: table[kinds] for round, table in rankings.places.items()}
    has_juego = rankings.holding["juego"][kinds].any(axis=1)
    in_play = {
        "pares": rankings.holding["pares"][kinds].any(axis=1),
        "juego": has_juego,
        "punto": ~has_juego,
    }
    columns = []
    for round, place in places.items():
        side = place.argmax(axis=1) % 2  # Of equal hands the first wins.
        sign = (1 - 2 * side) * in_play.get(round, 1)
        share = place / rankings.places[round].max()
        best = np.sort([share[:, ::2].max(axis=1), share[:, 1::2].max(axis=1)], axis=0)
        columns += [sign, sign * best[1] ** 2, sign * best[0] ** 2]
        if round in ("pares", "juego"):
            stones = _bonuses(match.rules.kings, round)[kinds]
            columns.append(sign * np.where(side, stones[:, 1::2].sum(1), stones[:, ::2].sum(1)))
    return np.asarray(np.stack(columns, axis=1) * (-1.0 if mano % 2 else 1.0))


@cache
def _bonuses(kings: Literal[4, 8], round: str) -> NDArray[np.int64]:
    """The stones that each kind of hand earns if its side wins the round, with bonuses."""
    rules = replace(BASIC, kings=kings)
    kinds = hand_rankings(rules).kinds
    if round == "pares":
        return np.array([_PARES_STONES[held.pares(hand, rules)] for hand in kinds])
    points = np.array([held.points(hand, rules) for hand in kinds])
    return np.asarray(2 * (points >= 31) + (points == 31))
