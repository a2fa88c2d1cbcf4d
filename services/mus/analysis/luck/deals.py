"""A deal's luck: the worth of the cards that came, less the mean of those that could have come.

That averages zero whatever the model of worth and however people play, so long as a card's being
on record does not depend on what it was. Whatever fails that test is left unjudged.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec import Struct

from mus.analysis.chance.match import game_weight
from mus.analysis.luck.alternatives import UNSEEN, filled
from mus.analysis.luck.features import Ranks
from mus.analysis.luck.value import worth
from mus.analysis.odds.rankings import hand_rankings
from mus.analysis.stretches import Judged, Stretch
from mus.rules import events as ev
from mus.rules.cards import (
    DECK,
    HAND_SIZE,
    UNKNOWN_HANDS,
    Cards,
    Hands,
    known_cards,
    played_rank,
    without,
)
from mus.rules.state import Deal, Match
from mus.rules.terms import SEATS, side_of, speaking_order


class DealLuck(Struct, frozen=True):
    """In side 0's chance to win the match. None stands for what was not judged."""

    dealt: float | None = None
    seats: tuple[int, ...] = ()
    """Whose first cards `dealt` judges."""

    draws: tuple[float | None, ...] = ()
    """One for each exchange of cards."""

    @property
    def total(self) -> float | None:
        parts = [part for part in (self.dealt, *self.draws) if part is not None]
        return sum(parts) if parts else None

    @property
    def judged(self) -> Judged:
        if self.total is None:
            return "nothing"
        return "all" if self.seats == SEATS and None not in self.draws else "part"


def luck_of_deal(stretch: Stretch) -> DealLuck:
    """A deal that the referee struck out gave nobody anything."""
    if any(isinstance(e, ev.DealEnded) and e.ending == "redealt" for e, _ in stretch.steps):
        return DealLuck()
    match, asked = stretch.before, list(_before_each_mus(stretch))
    first, draws = asked[0], tuple(_of_draw(match, *pair) for pair in pairwise(asked))
    given, came = UNKNOWN_HANDS, first.hands
    if not draws and not any(came):
        given, came = _from_the_showdown(stretch)
    seats = tuple(seat for seat in SEATS if came[seat] and not given[seat])
    dealt = _surprise(match, first.mano, given, came) if seats else None
    return DealLuck(dealt, seats, draws)


def _before_each_mus(stretch: Stretch) -> Iterator[Deal]:
    """The deal as it was dealt, and after each exchange of cards."""
    for event, state in stretch.steps:
        if isinstance(event, ev.CardsDealt) or event == ev.PhaseBegun("mus"):
            yield state.current_deal


def _from_the_showdown(stretch: Stretch) -> tuple[Hands, Hands]:
    """The hands to take as given, and all four, of a deal in which nobody drew.

    It is because of the hands that spoke that there was no mus. Only those behind the cut are
    still a fair sample of the deck.
    """
    shown = [e.hands for e, _ in stretch.steps if isinstance(e, ev.HandsShown)]
    if not shown or not all(shown[-1]):
        return UNKNOWN_HANDS, UNKNOWN_HANDS
    spoke = {e.seat for e, _ in stretch.steps if isinstance(e, ev.MusCalled | ev.MusCut)}
    return tuple(shown[-1][seat] if seat in spoke else None for seat in SEATS), shown[-1]


def _of_draw(match: Match, before: Deal, after: Deal) -> float | None:
    """Against other draws to the same kept cards. A hand that is not known hides the stock too."""
    if not (all(before.hands) and all(after.hands)):
        return None
    if len(known_cards(before.hands) + before.pile) + before.stock_size != len(DECK):
        return None
    thrown = [(discard and discard.cards) or () for discard in after.discards]
    kept = tuple(without(hand or (), out) for hand, out in zip(before.hands, thrown, strict=True))
    return _surprise(match, after.mano, kept, after.hands, before.pile + known_cards(tuple(thrown)))


def _surprise(match: Match, mano: int, given: Hands, came: Hands, pile: Cards = ()) -> float:
    """The worth of what came, less that of what was given. Unknown cards are averaged over."""
    seed = _seated(match, mano, came).astype(np.int8).tobytes()

    def mean_worth(hands: Hands) -> float:
        left = hand_rankings(match.rules).deck_without(known_cards(hands) + pile)
        stock = np.repeat(np.arange(len(left)), np.maximum(left, 0).astype(np.int64))
        sample = filled(_seated(match, mano, hands), stock, seed, _ranks(match, pile))
        return float(worth(match.rules, sample, (lacking[0], lacking[1])).mean())

    side = side_of(mano)
    lacking = [match.target - match.score.stones[each] for each in (side, 1 - side)]
    return (1 - 2 * side) * game_weight(match) * (mean_worth(came) - mean_worth(given))


def _seated(match: Match, mano: int, hands: Hands) -> Ranks:
    seated = np.full((len(SEATS), HAND_SIZE), UNSEEN)
    for row, seat in zip(seated, speaking_order(mano), strict=True):
        ranks = _ranks(match, hands[seat] or ())
        row[: len(ranks)] = ranks
    return seated


def _ranks(match: Match, cards: Cards) -> Ranks:
    """In order and without suits, so that it does not matter how a scribe wrote them."""
    ranks, kings = hand_rankings(match.rules).ranks, match.rules.kings
    return np.array(sorted(ranks.index(played_rank(card, kings)) for card in cards), np.int64)
