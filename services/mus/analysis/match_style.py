"""Count what each player did in a match, from its history and its analysis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mus.analysis.bets import BetOdds, odds_with_partner
from mus.analysis.match_analysis import MatchAnalysis
from mus.analysis.stretches import Stretch, stretches
from mus.analysis.style import HABITS, Habit, StyleCounts
from mus.rules import events as ev
from mus.rules.state import Match, relieved
from mus.rules.terms import SEATS, partner_of, side_of
from mus.rules.views.deal import call_view

BLUFF_ODDS = 0.25
"""About those of a middling hand, which beats each of two opponents half the time."""

_BETS = (ev.BetMade, ev.BetRaised, ev.OrdagoCalled)
_ANSWERS = (ev.BetAccepted, ev.BetDeclined)

Sitter = tuple[str, int]
"""A player's id, and their seat."""

Occasion = tuple[Sitter, Habit, bool]
"""Somebody could do a thing, and whether they did."""


def styles_in(events: Sequence[ev.Event], analysis: MatchAnalysis) -> dict[str, StyleCounts]:
    """By player id. A walkover counts for nobody, nor does a deal that was given again."""
    found = stretches(events)
    if not analysis.deals or ((outcome := found[-1].after.outcome) and outcome.absent):
        return {}
    analysed = {deal.deal: deal for deal in analysis.deals}
    struck = {number for stretch in found for number in _given_again(stretch)}
    totals: defaultdict[str, StyleCounts] = defaultdict(StyleCounts)
    for stretch in found:
        first, _ = stretch.steps[0]
        if isinstance(first, ev.CardsDealt) and first.number not in struck:
            deal = analysed[first.number]
            for player, counts in _count_deal(stretch, deal.bets, deal.luck):
                totals[player] += counts
    return dict(totals)


def _given_again(stretch: Stretch) -> list[int]:
    ends = (event for event, _ in stretch.steps if isinstance(event, ev.DealEnded))
    return [end.number for end in ends if end.ending == "redealt"]


def _count_deal(
    stretch: Stretch, bets: Sequence[BetOdds], luck: float | None
) -> Iterator[tuple[str, StyleCounts]]:
    """A call is its maker's. The deal is theirs too, and of all who sat there at its last call."""
    calls = [state for event, state in stretch.steps if call_view(event)]
    done: dict[Sitter, dict[Habit, bool]] = {
        _sitter(state, seat): {} for state in calls[-1:] for seat in SEATS
    }
    for occasions in (_calls(stretch), _bluffs(stretch, bets), _ordago(stretch), _signals(stretch)):
        for sitter, habit, did in occasions if calls else ():
            own = done.setdefault(sitter, {})
            own[habit] = did or own.get(habit, False)
    for (player, seat), own in done.items():
        times = tuple(int(own.get(habit, False)) for habit in HABITS)
        occasions_had = tuple(int(habit in own) for habit in HABITS)
        own_luck = (luck or 0.0) * (-1 if side_of(seat) else 1)
        yield player, StyleCounts(1, times, occasions_had, own_luck, int(luck is not None))


def _sitter(state: Match, seat: int) -> Sitter:
    return relieved(state.players, state.reliefs)[seat].id, seat


def _calls(stretch: Stretch) -> Iterator[Occasion]:
    facing_a_bet = False
    for event, state in stretch.steps:
        if isinstance(event, ev.MusCalled | ev.MusCut):
            yield _sitter(state, event.seat), "cut", isinstance(event, ev.MusCut)
        elif isinstance(event, ev.RoundClosed):
            facing_a_bet = False
        elif isinstance(event, (ev.Passed, *_BETS, *_ANSWERS)):
            sitter = _sitter(state, event.seat)
            yield sitter, "bet", isinstance(event, _BETS)
            yield sitter, "ordago", isinstance(event, ev.OrdagoCalled)
            if facing_a_bet:
                yield sitter, "accept", isinstance(event, ev.BetAccepted)
            facing_a_bet |= isinstance(event, _BETS)


def _bluffs(stretch: Stretch, bets: Sequence[BetOdds]) -> Iterator[Occasion]:
    """The odds are those that the review shows, unless the partner had signalled to the bettor."""
    odds_of_calls, told = iter(bets), set[int]()
    for event, state in stretch.steps:
        if isinstance(event, ev.SignalMade) and partner_of(event.seat) in event.seen_by:
            told.add(partner_of(event.seat))
        elif isinstance(event, ev.Discarded) and event.count:
            told.discard(partner_of(event.seat))
        elif isinstance(event, _ANSWERS):
            next(odds_of_calls)
        elif isinstance(event, _BETS):
            odds = next(odds_of_calls).odds
            if odds is not None and event.seat in told:
                odds = odds_with_partner(stretch, state.current_deal, event.seat)
            if odds is not None:
                yield _sitter(state, event.seat), "bluff", odds < BLUFF_ODDS


def _ordago(stretch: Stretch) -> Iterator[Occasion]:
    """An accepted órdago ends the betting, so it is the last one called and the last accepted."""
    caller = accepter = None
    for event, state in stretch.steps:
        if isinstance(event, ev.OrdagoCalled):
            caller = _sitter(state, event.seat)
        elif isinstance(event, ev.BetAccepted):
            accepter = _sitter(state, event.seat)
        elif isinstance(event, ev.StonesPaid) and event.reason == "ordago":
            for sitter in filter(None, (caller, accepter)):
                yield sitter, "ordago_won", side_of(sitter[1]) == event.side


def _signals(stretch: Stretch) -> Iterator[Occasion]:
    """A signal that nobody saw counts for nothing."""
    for event, state in stretch.steps:
        if isinstance(event, ev.SignalMade) and event.seen_by:
            caught = any(side_of(seat) != side_of(event.seat) for seat in event.seen_by)
            yield _sitter(state, event.seat), "signal_caught", caught
