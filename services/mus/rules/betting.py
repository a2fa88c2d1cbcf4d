"""The four rounds: declaring, betting and answering."""

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.count import DECLARED_ROUNDS, begin_count
from mus.rules.draft import Draft
from mus.rules.hands import holds
from mus.rules.refusal import Refusal
from mus.rules.series import owed, pay
from mus.rules.state import Betting
from mus.rules.terms import MAX_STONES, Round, RoundEnding, side_of

_NEXT_ROUND: dict[Round, Round] = {"grande": "chica", "chica": "pares", "pares": "juego"}


def begin_round(draft: Draft, round: Round) -> None:
    draft.emit(ev.PhaseBegun(round))
    if round not in DECLARED_ROUNDS:
        return
    for seat in draft.deal.waiting:
        if hand := draft.deal.hands[seat]:
            draft.emit(ev.Declared(seat, round, holds(round, hand, draft.rules), unasked=True))
    _after_declaring(draft)


def declare(draft: Draft, command: cmd.Declare) -> None:
    draft.emit(ev.Declared(command.seat, draft.deal.round, command.has))
    _after_declaring(draft)


def _after_declaring(draft: Draft) -> None:
    if draft.deal.betting is None:
        return
    sides = {side_of(seat) for seat in draft.deal.betting.players}
    if not sides:
        _close(draft, "unheld")
    elif len(sides) == 1:
        _close(draft, "unopposed", side=sides.pop())


def pass_(draft: Draft, command: cmd.Pass) -> None:
    draft.emit(ev.Passed(command.seat, draft.deal.round))
    if not draft.deal.waiting:
        _close(draft, "passed")


def bet(draft: Draft, command: cmd.Bet) -> None:
    _check_size(draft, command.stones)
    draft.emit(ev.BetMade(command.seat, draft.deal.round, command.stones))


def raise_(draft: Draft, command: cmd.Raise) -> None:
    _check_size(draft, command.stones)
    draft.emit(ev.BetRaised(command.seat, draft.deal.round, command.stones))


def _check_size(draft: Draft, stones: int) -> None:
    if not draft.rules.min_bet <= stones <= MAX_STONES:
        raise Refusal(
            "wrong_bet",
            "a bet or raise is from {least} to {most} stones, not {stones}",
            least=draft.rules.min_bet,
            most=MAX_STONES,
            stones=stones,
        )


def ordago(draft: Draft, command: cmd.Ordago) -> None:
    draft.emit(ev.OrdagoCalled(command.seat, draft.deal.round))


def accept(draft: Draft, command: cmd.Accept) -> None:
    betting = draft.deal.current_betting
    draft.emit(ev.BetAccepted(command.seat, draft.deal.round))
    if betting.ordago:
        _close(draft, "ordago")
    else:
        _close(draft, "accepted", stake=betting.stake)


def decline(draft: Draft, command: cmd.Decline) -> None:
    draft.emit(ev.BetDeclined(command.seat, draft.deal.round, command.for_both))
    if command.for_both or draft.rules.decline_binds_side or not draft.deal.waiting:
        _close(draft, "declined", side=1 - side_of(command.seat))


def _close(draft: Draft, ending: RoundEnding, stake: int = 0, side: int | None = None) -> None:
    round, betting = draft.deal.round, draft.deal.current_betting
    draft.emit(ev.RoundClosed(round, ending, stake, side))
    declined_to = side if ending == "declined" else None
    if declined_to is not None and _pay_decline(draft, betting, declined_to, round):
        return
    if ending == "unheld" and round == "juego":
        begin_round(draft, "punto")
    elif ending != "ordago" and round in _NEXT_ROUND:
        begin_round(draft, _NEXT_ROUND[round])
    else:
        begin_count(draft)


def _pay_decline(draft: Draft, betting: Betting, side: int, round: Round) -> bool:
    """Pay the stake before the last bet, then any deje; say whether that won the game."""
    due = [owed(side, betting.forfeit, "declined", round)]
    if draft.rules.deje and betting.raised:
        due.append(owed(side, 1, "deje", round))
    return any(pay(draft, payment) for payment in due)
