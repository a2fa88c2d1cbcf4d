"""Mus or no mus: the question, the discards and the draws."""

from itertools import combinations

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.betting import begin_round
from mus.rules.cards import (
    HAND_SIZE,
    Cards,
    check_one_deck,
    impossible,
    known_cards,
    pick,
    read_cards,
    surplus,
    without,
)
from mus.rules.draft import Draft
from mus.rules.refusal import Refusal
from mus.rules.shuffle import reshuffle
from mus.rules.state import Deal
from mus.rules.terms import seat_after, speaking_order


def mus(draft: Draft, command: cmd.Mus) -> None:
    draft.emit(ev.MusCalled(command.seat))
    if draft.deal.waiting:
        return
    if draft.state.in_mus_corrido:
        draft.emit(ev.ManoMoved(seat_after(draft.deal.mano)))
    draft.emit(ev.PhaseBegun("discard"))


def cut(draft: Draft, command: cmd.Cut) -> None:
    takes_mano = draft.state.in_mus_corrido and command.seat != draft.deal.mano
    draft.emit(ev.MusCut(command.seat))
    if takes_mano:
        draft.emit(ev.ManoMoved(command.seat))
    begin_round(draft, "grande")


def discard(draft: Draft, command: cmd.Discard) -> None:
    dealt = draft.state.mode == "dealt"
    event = _own_discard(draft, command) if dealt else _scribed_discard(draft, command)
    if not draft.rules.min_discard <= event.count <= HAND_SIZE:
        raise Refusal(
            "wrong_discard",
            "a discard is from {least} to 4 cards, not {count}",
            least=draft.rules.min_discard,
            count=event.count,
        )
    draft.emit(event)
    if not dealt:
        _check_draws(draft.deal, draft.rules.kings)
    if not draft.deal.waiting:
        _draw(draft)
        draft.emit(ev.PhaseBegun("mus"))


def _own_discard(draft: Draft, command: cmd.Discard) -> ev.Discarded:
    if command.cards is None or command.draws or command.count not in (None, len(command.cards)):
        raise Refusal("wrong_discard", "when the service deals, a discard names only its cards")
    cards = _held(draft, command.seat, command.cards)
    return ev.Discarded(command.seat, len(cards), cards)


def _scribed_discard(draft: Draft, command: cmd.Discard) -> ev.Discarded:
    if command.cards is None and command.draws is None and command.count is not None:
        return ev.Discarded(command.seat, command.count)
    draws = read_cards(command.draws or ())
    if command.cards is None or {len(command.cards), command.count} - {None} != {len(draws)}:
        raise Refusal(
            "wrong_discard", "a scribed discard gives cards and as many draws, or just a count"
        )
    return ev.Discarded(command.seat, len(draws), _held(draft, command.seat, command.cards), draws)


def _held(draft: Draft, seat: int, texts: Cards) -> Cards:
    cards, hand = read_cards(texts), draft.deal.hands[seat]
    held = cards if hand is None else pick(hand, cards, draft.rules.kings)
    if held is None:
        raise Refusal(
            "card_not_held", "seat {seat} does not hold {cards}", seat=seat, cards=" ".join(cards)
        )
    return held


def _draw(draft: Draft) -> None:
    deal, dealer = draft.deal, draft.state.dealer
    discards = [d for seat in speaking_order(deal.mano) if (d := deal.discards[seat]) and d.count]
    if sum(discard.count for discard in discards) > deal.stock_size:
        stock = reshuffle(dealer, deal.number, deal.reshuffles + 1, deal.pile) if dealer else None
        draft.emit(ev.StockReshuffled(stock))
    if dealer:
        for discard in discards:
            cards = draft.deal.stock[: discard.count]
            draft.emit(ev.CardsDrawn(discard.seat, discard.count, cards))


def _check_draws(deal: Deal, kings: int) -> None:
    """Refuse what no deck could have given, as soon as that is certain.

    A scribe enters discards in any order, and once the stock has run out a player may draw a card
    that another threw a moment ago. So only the draws that surely came from the old stock must
    differ from the cards held and thrown before.
    """
    kept = [_kept(deal, discard) for discard in deal.discards if discard]
    draws = [discard.draws or () for discard in deal.discards if discard]
    check_one_deck(known_cards((*kept, *draws)), kings)

    gone = deal.pile + known_cards((*kept, *(deal.hands[seat] for seat in deal.waiting)))
    check_one_deck(gone, kings)
    left = deal.stock_size
    for seat in speaking_order(deal.mano):
        discard = deal.discards[seat]
        if discard and discard.draws and left > 0:
            choices = list(combinations(discard.draws, min(left, discard.count)))
            clashes = [surplus(gone + fresh, kings) for fresh in choices]
            if all(clashes):
                raise impossible(clashes[0] or "")
            gone += choices[clashes.index(None)]
        left -= discard.count if discard else HAND_SIZE


def _kept(deal: Deal, discard: ev.Discarded) -> Cards:
    hand = deal.hands[discard.seat]
    return without(hand, discard.draws or ()) if hand else ()
