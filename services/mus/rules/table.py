"""Sitting down and dealing; signals and looks; the tally; taking a command back."""

import re

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.cards import check_one_deck, known_cards, read_hands
from mus.rules.draft import Draft
from mus.rules.refusal import Conflict, Refusal
from mus.rules.series import end_deal, owed, pay, pay_to_target
from mus.rules.shuffle import commitment_to, deal_cards
from mus.rules.signals import gestures
from mus.rules.state import Match
from mus.rules.terms import MAX_GESTURES_A_DEAL, MAX_GESTURES_A_MATCH, MAX_STONES, SEATS
from mus.rules.turns import modes_open, not_in_mode

_HEX = re.compile(r"(?:[0-9a-f]{2})*")


def start(draft: Draft, command: cmd.Start) -> None:
    state = draft.state
    if command.mode not in modes_open(state):
        raise Conflict("already_started", "the match has begun; it can only go on as a tally")
    seats = _seating(state, command.seats)
    reseated = seats != _seating(state, None)
    if state.moved and reseated:
        raise Conflict("already_started", "the match has begun, so the seats are fixed")
    if state.moved:
        draft.emit(ev.SwitchedToTally())
        return end_deal(draft, "abandoned")
    if (command.mode, command.mano) == (state.mode, state.mano) and not reseated:
        raise Conflict("already_started", "the match has already been started that way")
    secret = _secret(command) if command.mode == "dealt" else None
    commitment = secret and commitment_to(secret)
    return draft.emit(ev.MatchStarted(command.mode, command.mano, seats, commitment, secret))


def _seating(state: Match, wanted: tuple[str, ...] | None) -> tuple[str, ...]:
    now = tuple(player.id for player in state.players)
    if wanted is None:
        return now
    if sorted(wanted) != sorted(now):
        raise Refusal("wrong_seats", "the seats must name each of the match's four players once")
    if set(wanted[::2]) != set(now[::2]):
        raise Refusal(
            "wrong_seats", "the first pair sits at seats 0 and 2; mano says who speaks first"
        )
    return wanted


def _secret(command: cmd.Start) -> str:
    if command.secret is None or len(command.secret) != 64 or not _HEX.fullmatch(command.secret):
        raise Refusal("secret_needed", "a dealt match needs a secret of 32 bytes, in hex")
    return command.secret


def claim_seat(draft: Draft, command: cmd.ClaimSeat) -> None:
    if _is_claimed(draft.state, command.seat):
        raise Conflict("seat_taken", "seat {seat} is taken", seat=command.seat)
    if not _HEX.fullmatch(command.entropy):
        raise Refusal("wrong_entropy", "a seat's entropy is given in lower-case hex")
    draft.emit(ev.SeatClaimed(command.seat, command.entropy, command.grant))


def give_seat_back(draft: Draft, command: cmd.GiveSeatBack) -> None:
    _require_claimed(draft.state, command.seat)
    if draft.state.deals:
        raise Conflict(
            "already_dealt", "the cards are dealt, so only the organiser can free a seat"
        )
    draft.emit(ev.SeatGivenBack(command.seat))


def reopen_seat(draft: Draft, command: cmd.ReopenSeat) -> None:
    _require_claimed(draft.state, command.seat)
    draft.emit(ev.SeatReopened(command.seat))


def _require_claimed(state: Match, seat: int) -> None:
    if not _is_claimed(state, seat):
        raise Conflict("seat_free", "seat {seat} is free already", seat=seat)


def _is_claimed(state: Match, seat: int) -> bool:
    if state.dealer is None:
        raise Conflict("not_dealt", "seats are claimed only in a match started as dealt")
    if seat not in SEATS:
        raise Refusal("no_such_place", "{field} cannot be {value}", field="seat", value=seat)
    return state.dealer.claimed[seat]


def deal(draft: Draft, command: cmd.Deal) -> None:
    hands = read_hands(command.hands)
    check_one_deck(known_cards(hands), draft.rules.kings)
    draft.emit(ev.CardsDealt(draft.state.deals + 1, draft.state.mano, hands))


def deal_if_due(draft: Draft) -> None:
    """Deal for a dealt match: once all four are seated, and whenever a deal has ended."""
    state, dealer = draft.state, draft.state.dealer
    if dealer and state.deal is None and not state.over and (state.deals or all(dealer.claimed)):
        number = state.deals + 1
        draft.emit(ev.CardsDealt(number, state.mano, *deal_cards(dealer, number, state.mano)))


def signal(draft: Draft, command: cmd.Signal) -> None:
    if command.gesture not in (known := gestures(draft.rules)):
        raise Refusal(
            "unknown_gesture",
            "that gesture is not a signal here; these are: {gestures}",
            gestures=", ".join(known),
        )
    _check_gesture_limits(draft.state, command.seat)
    draft.emit(ev.SignalMade(command.seat, command.gesture, _witnesses(draft.state, command)))


def _witnesses(state: Match, command: cmd.Signal) -> tuple[int, ...]:
    if state.mode == "dealt":
        if command.seen_by is not None:
            raise not_in_mode("seen_by", state)
        return tuple(seat for seat in SEATS if state.gestures[seat].toward == command.seat)
    seen_by = set(command.seen_by or ())
    if not seen_by <= set(SEATS) - {command.seat}:
        raise Refusal("wrong_witness", "a signal can be seen only by the other three seats")
    return tuple(sorted(seen_by))


def look(draft: Draft, command: cmd.Look) -> None:
    if command.toward == command.seat:
        raise Refusal("wrong_look", "seat {seat} must look at another seat", seat=command.seat)
    _check_gesture_limits(draft.state, command.seat)
    draft.emit(ev.Looked(command.seat, command.toward))


def _check_gesture_limits(state: Match, seat: int) -> None:
    own = state.gestures[seat]
    if own.this_deal >= MAX_GESTURES_A_DEAL or own.this_match >= MAX_GESTURES_A_MATCH:
        raise Refusal(
            "too_many_gestures",
            "a seat may signal and look {a_deal} times in a deal and {a_match} in a match",
            a_deal=MAX_GESTURES_A_DEAL,
            a_match=MAX_GESTURES_A_MATCH,
        )


def tally_stones(draft: Draft, command: cmd.Stones) -> None:
    if not 1 <= command.stones <= MAX_STONES:
        raise Refusal("wrong_stones", "a side takes from 1 to {most} stones", most=MAX_STONES)
    draft.emit(ev.StonesTallied(command.side, command.stones))
    pay(draft, owed(command.side, command.stones, "tally"))


def tally_game(draft: Draft, command: cmd.WinGame) -> None:
    draft.emit(ev.GameTallied(command.side))
    pay_to_target(draft, command.side, "game")


def undo(draft: Draft, command: cmd.Undo) -> None:
    step = draft.state.last_step
    if step is None or step.hidden:
        draft.emit(ev.SignalUndone(command.reason))
    else:
        draft.emit(ev.Undone(step.seq, command.reason))
