"""Who may do what now. `decide` and `legal` both ask here, so they cannot disagree.

No answer depends on a card, a signal or a look.
"""

from mus.rules import commands as cmd
from mus.rules.refusal import Conflict, Refusal
from mus.rules.signals import gestures
from mus.rules.state import Deal, Match
from mus.rules.terms import MAX_PUBLIC_EVENTS, MODES, ROUNDS, Mode, side_of

Kind = type[cmd.Command]

_OPENING: tuple[Kind, ...] = (cmd.Pass, cmd.Bet, cmd.Ordago)
_ANSWERS: tuple[Kind, ...] = (cmd.Accept, cmd.Decline, cmd.Raise, cmd.Ordago)
_IN_TURN: tuple[Kind, ...] = (cmd.Mus, cmd.Cut, cmd.Discard, *_OPENING, *_ANSWERS)
_KINDS_OF_MODE: dict[Mode, frozenset[Kind]] = {
    "dealt": frozenset({*_IN_TURN, cmd.Signal, cmd.Look}),
    "scribed": frozenset({*_IN_TURN, cmd.Signal, cmd.Declare, cmd.Deal, cmd.Show, cmd.Undo}),
    "tally": frozenset({cmd.Stones, cmd.WinGame, cmd.Undo}),
}


def to_act(deal: Deal) -> tuple[int, ...]:
    """The seats that may speak: any for a discard, declaration or answer; else the next."""
    in_order = deal.phase == "mus" or (deal.betting is not None and deal.betting.bettor is None)
    return deal.waiting[:1] if in_order else deal.waiting


def calls_open(deal: Deal) -> tuple[Kind, ...]:
    """What the seats in `to_act` may say."""
    if deal.betting is None:
        return _calls_before_betting(deal)
    if deal.betting.bettor is None:
        return _OPENING
    return (cmd.Accept, cmd.Decline) if deal.betting.ordago else _ANSWERS


def _calls_before_betting(deal: Deal) -> tuple[Kind, ...]:
    if deal.phase == "mus":
        return (cmd.Mus, cmd.Cut)
    if deal.phase == "discard":
        return (cmd.Discard,)
    return (cmd.Declare,) if deal.phase in ROUNDS else ()


def modes_open(state: Match) -> tuple[Mode, ...]:
    if not state.moved:
        return MODES
    awaits_ruling = state.deal is not None and state.deal.phase == "ruling"
    return ("tally",) if state.mode == "scribed" and not awaits_ruling else ()


def why_not(state: Match, kind: Kind, seat: int = cmd.NO_SEAT) -> Refusal | None:
    """What stands in the way of a command of the table, whatever its other fields."""
    if state.void or (state.outcome and not (kind is cmd.Undo and state.last_step)):
        return why_over(state)
    if state.seq >= MAX_PUBLIC_EVENTS:
        return too_long()
    if kind in (cmd.Start, cmd.ClaimSeat, cmd.GiveSeatBack, cmd.ReopenSeat):
        return None
    if state.mode is None:
        return Refusal("not_started", "the match has not been started")
    if kind not in _KINDS_OF_MODE[state.mode]:
        return not_in_mode(cmd.name_of(kind), state)
    if kind is cmd.Undo:
        return _why_not_undo(state)
    if state.mode == "tally":
        return None
    if state.deal is None:
        return None if kind is cmd.Deal else _no_deal(state)
    return _why_not_in_deal(state, state.deal, kind, seat)


def why_over(state: Match) -> Refusal:
    if state.void:
        return Conflict("match_void", "the match is void")
    return Conflict("match_over", "the match is over")


def too_long() -> Refusal:
    return Refusal(
        "too_many_events",
        "a match holds at most {most} public events; finish it with a result",
        most=MAX_PUBLIC_EVENTS,
    )


def not_in_mode(what: str, state: Match) -> Refusal:
    return Refusal("wrong_mode", "a {mode} match has no {what}", mode=state.mode, what=what)


def _why_not_undo(state: Match) -> Refusal | None:
    # A lone signal does not count, or `legal` would give it away.
    if state.last_step is None or not state.last_step.public_steps:
        return Refusal("nothing_to_undo", "there is no move to undo since the start or last ruling")
    return None


def _no_deal(state: Match) -> Refusal:
    if state.mode == "dealt":
        return Refusal("no_deal", "the cards are dealt once all four seats are claimed")
    return Refusal("no_deal", "the next deal has not been opened")


def _why_not_in_deal(state: Match, deal: Deal, kind: Kind, seat: int) -> Refusal | None:
    if deal.phase == "ruling":
        return Refusal("awaits_ruling", "a hand contradicts a declaration: undo, or get a ruling")
    if deal.phase == "show":
        return None if kind is cmd.Show else Refusal("awaits_show", "the hands must be shown first")
    if kind is cmd.Deal:
        return Refusal("deal_in_play", "this deal is still at {phase}", phase=deal.phase)
    if kind is cmd.Show:
        return Refusal("wrong_phase", "no hands are needed at {phase}", phase=deal.phase)
    if seat == cmd.NO_SEAT:
        return Refusal("seat_needed", "say which seat makes the {move}", move=cmd.name_of(kind))
    if kind is cmd.Signal:
        return _why_not_signal(state)
    if kind is cmd.Look or (kind in calls_open(deal) and seat in to_act(deal)):
        return None
    return _wrong_call(deal, kind, seat)


def _why_not_signal(state: Match) -> Refusal | None:
    if state.in_mus_corrido:
        return Refusal("no_signals", "with mus corrido nobody may signal before the cut")
    if not gestures(state.rules):
        return Refusal("no_signals", "this match is played without signals")
    return None


def _wrong_call(deal: Deal, kind: Kind, seat: int) -> Refusal:
    said = {"seat": seat, "move": cmd.name_of(kind), "phase": deal.phase}
    betting, is_bet = deal.betting, kind in _OPENING or kind in _ANSWERS
    declared = deal.declared(deal.phase)[seat] if deal.phase in ("pares", "juego") else None
    if is_bet and declared is False:
        return Refusal(
            "not_a_holder", "seat {seat} cannot {move} in {phase}: they hold none", **said
        )
    if kind is cmd.Declare and declared is not None:
        return Refusal("already_declared", "seat {seat} has already declared {phase}", **said)
    if kind is cmd.Discard and deal.phase == "discard":
        return Refusal("already_discarded", "seat {seat} has already discarded", **said)
    if is_bet and betting and seat not in betting.players:
        return Refusal(
            "has_declined", "seat {seat} cannot {move} in {phase}: they have declined", **said
        )
    if is_bet and betting and betting.bettor is not None and _same_side(betting.bettor, seat):
        return Refusal(
            "not_your_turn", "seat {seat} cannot {move}: the other side must answer", **said
        )
    if kind not in calls_open(deal):
        return Refusal(
            "wrong_move",
            "seat {seat} cannot {move} at this point of {phase}; the choice is: {moves}",
            moves=", ".join(map(cmd.name_of, calls_open(deal))),
            **said,
        )
    return Refusal(
        "not_your_turn",
        "seat {seat} cannot {move} in {phase}: it is the turn of seat {turn}",
        turn=to_act(deal)[0],
        **said,
    )


def _same_side(one: int, other: int) -> bool:
    return side_of(one) == side_of(other)
