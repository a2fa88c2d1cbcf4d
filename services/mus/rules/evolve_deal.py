"""Apply the events that change only the deal in play."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from mus.rules import events as ev
from mus.rules.cards import HAND_SIZE, STOCK_SIZE, Cards, without
from mus.rules.state import NOBODY, Betting, Deal, Match, put
from mus.rules.terms import ROUNDS, seat_after, side_of, speaking_order

Changes = dict[str, Any]
"""New values for some of a struct's fields."""

E = TypeVar("E", bound=ev.Event)
DEAL_APPLIERS: dict[type[ev.Event], Callable[[Match, Any], Changes]] = {}


def _to_deal(
    kind: type[E], *, call: bool = False
) -> Callable[[Callable[[Deal, E], Changes]], None]:
    """Register the applier of these events. A `call` is something said aloud."""

    def register(apply: Callable[[Deal, E], Changes]) -> None:
        def apply_to_match(state: Match, event: E) -> Changes:
            deal = state.current_deal
            changes = apply(deal, event)
            if call:
                changes["last_call"] = event
            return {"deal": replace(deal, **changes)}

        DEAL_APPLIERS[kind] = apply_to_match

    return register


def _except(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple([other for other in seats if other != seat])


@_to_deal(ev.PhaseBegun)
def _phase_begun(deal: Deal, event: ev.PhaseBegun) -> Changes:
    phase, order = event.phase, speaking_order(deal.mano)
    changes: Changes = {"phase": phase, "waiting": order}
    if phase == "discard":
        changes["discards"] = NOBODY
    elif phase == "mus":
        left = deal.stock_size - sum(discard.count for discard in deal.discards if discard)
        # After a reshuffle, every card that is not in a hand is in the stock.
        changes["stock_size"] = left if left >= 0 else STOCK_SIZE
    elif phase not in ROUNDS:
        changes["waiting"] = ()
    elif phase not in ("pares", "juego"):
        changes["betting"] = Betting(order)
    return changes


@_to_deal(ev.ManoMoved)
def _mano_moved(deal: Deal, event: ev.ManoMoved) -> Changes:
    return {"mano": event.mano}


@_to_deal(ev.MusCalled, call=True)
def _mus_called(deal: Deal, event: ev.MusCalled) -> Changes:
    return {"waiting": deal.waiting[1:]}


@_to_deal(ev.Discarded, call=True)
def _discarded(deal: Deal, event: ev.Discarded) -> Changes:
    return {
        "hands": put(deal.hands, event.seat, _hand_after(deal.hands[event.seat], event)),
        "pile": deal.pile + (event.cards or ()),
        "discards": put(deal.discards, event.seat, event),
        "waiting": _except(deal.waiting, event.seat),
    }


def _hand_after(hand: Cards | None, event: ev.Discarded) -> Cards | None:
    if event.cards is None:
        return None
    if hand is None:
        return event.draws if event.count == HAND_SIZE else None
    return without(hand, event.cards) + (event.draws or ())


@_to_deal(ev.StockReshuffled)
def _reshuffled(deal: Deal, event: ev.StockReshuffled) -> Changes:
    # What is left of the old stock is drawn first.
    stock = deal.stock + (event.stock or ())
    return {"stock": stock, "pile": (), "reshuffles": deal.reshuffles + 1}


@_to_deal(ev.CardsDrawn)
def _drawn(deal: Deal, event: ev.CardsDrawn) -> Changes:
    hand = (deal.hands[event.seat] or ()) + event.cards
    return {"hands": put(deal.hands, event.seat, hand), "stock": deal.stock[event.count :]}


@_to_deal(ev.Declared, call=True)
def _declared(deal: Deal, event: ev.Declared) -> Changes:
    declared = put(deal.declared(event.round), event.seat, event.has)
    if waiting := _except(deal.waiting, event.seat):
        return {event.round: declared, "waiting": waiting}
    holders = tuple([seat for seat in speaking_order(deal.mano) if declared[seat]])
    return {event.round: declared, "waiting": holders, "betting": Betting(holders)}


@_to_deal(ev.Passed, call=True)
def _passed(deal: Deal, event: ev.Passed) -> Changes:
    return {"waiting": deal.waiting[1:]}


@_to_deal(ev.BetMade, call=True)
def _bet(deal: Deal, event: ev.BetMade) -> Changes:
    return _staked(deal, event.seat, event.stones)


@_to_deal(ev.BetRaised, call=True)
def _raised(deal: Deal, event: ev.BetRaised) -> Changes:
    return _staked(deal, event.seat, event.stones)


@_to_deal(ev.OrdagoCalled, call=True)
def _ordago(deal: Deal, event: ev.OrdagoCalled) -> Changes:
    return _staked(deal, event.seat, 0, ordago=True)


def _staked(deal: Deal, seat: int, stones: int, *, ordago: bool = False) -> Changes:
    before = deal.current_betting
    other_side = side_of(seat_after(seat))
    stake, forfeit, raised = before.stake + stones, before.stake or 1, before.stake > 0
    return {
        "betting": Betting(before.players, seat, stake, ordago, forfeit, raised),
        "waiting": tuple([other for other in before.players if side_of(other) == other_side]),
    }


@_to_deal(ev.BetAccepted, call=True)
def _accepted(deal: Deal, event: ev.BetAccepted) -> Changes:
    return {"waiting": ()}


@_to_deal(ev.BetDeclined, call=True)
def _declined(deal: Deal, event: ev.BetDeclined) -> Changes:
    betting = deal.current_betting
    return {
        "betting": replace(betting, players=_except(betting.players, event.seat)),
        "waiting": _except(deal.waiting, event.seat),
    }


@_to_deal(ev.RoundClosed)
def _closed(deal: Deal, event: ev.RoundClosed) -> Changes:
    return {"rounds": (*deal.rounds, event), "betting": None, "waiting": ()}


@_to_deal(ev.HandsShown)
def _shown(deal: Deal, event: ev.HandsShown) -> Changes:
    return {"hands": event.hands, "shown": True}


@_to_deal(ev.DeclarationContradicted)
def _contradicted(deal: Deal, event: ev.DeclarationContradicted) -> Changes:
    return {"contradictions": (*deal.contradictions, event)}
