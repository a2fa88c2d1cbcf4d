"""What comes from outside the play: rulings, bare results, reopening, voiding and settling."""

from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.draft import Draft
from mus.rules.refusal import Conflict, Refusal
from mus.rules.results import walkover
from mus.rules.series import end_deal, owed, pay, win_game
from mus.rules.state import Deal, Match, relieved
from mus.rules.terms import AWARDS, MAX_PUBLIC_EVENTS, MAX_STONES, SIDES, Award
from mus.rules.turns import too_long, why_over

_FIELDS = {
    "stones": {"side", "stones"},
    "game": {"side"},
    "match": {"side"},
    "revoke_game": {"side"},
}


def awards_open(state: Match) -> list[Award]:
    return [award for award in AWARDS if _why_not_award(state, award) is None]


def _why_not_award(state: Match, award: Award) -> Refusal | None:
    if state.seq >= MAX_PUBLIC_EVENTS:
        return too_long()
    if award == "note" or (award == "match" and not state.void):
        return None
    if state.over:
        return why_over(state)
    if award == "redeal" and _deal_to_strike(state) is None:
        return Refusal("nothing_to_redeal", "this game has no deal to play again")
    if award == "revoke_game" and all(state.score.revocable(side) is None for side in SIDES):
        return _not_awarded()
    return None


def _not_awarded() -> Refusal:
    return Conflict("not_awarded", "this side has no awarded game that can be taken back")


def _deal_to_strike(state: Match) -> Deal | None:
    if state.mode == "tally":
        return None
    return state.deal or (state.last_deal if state.last_deal_counts else None)


def rule(draft: Draft, command: cmd.Rule) -> None:
    if refusal := _why_not_award(draft.state, command.award):
        raise refusal
    _check_fields(draft.state, command)
    draft.emit(
        ev.RulingMade(command.award, command.side, command.stones, command.about, command.reason)
    )
    side = command.side or 0
    match command.award:
        case "stones":
            _award_stones(draft, side, command.stones or 0)
        case "game":
            end_deal(draft, "ruled")
            win_game(draft, side, None)
        case "match":
            _award_match(draft, side)
        case "redeal":
            _redeal(draft)
        case "revoke_game":
            if draft.state.score.revocable(side) is None:
                raise _not_awarded()
            draft.emit(ev.AwardRevoked(side))


def _check_fields(state: Match, command: cmd.Rule) -> None:
    award, needed = command.award, _FIELDS.get(command.award, set())
    for field in ("side", "stones"):
        if field in needed and getattr(command, field) is None:
            raise Refusal(
                "wrong_ruling", "an award of {award} needs {field}", award=award, field=field
            )
    # A note or a redeal may name the side that it concerns.
    for field, belongs in (("stones", award == "stones"), ("about", award == "note")):
        if getattr(command, field) is not None and not belongs:
            raise Refusal(
                "wrong_ruling", "an award of {award} takes no {field}", award=award, field=field
            )
    if abs(command.stones or 0) > MAX_STONES:
        raise Refusal("wrong_ruling", "an award is at most {most} stones", most=MAX_STONES)
    if command.about is not None and not 1 <= command.about <= state.seq:
        raise Refusal("wrong_ruling", "the match has no event {seq}", seq=command.about)


def _award_stones(draft: Draft, side: int, stones: int) -> None:
    pay(draft, owed(side, stones, "ruling"))
    if draft.state.deal and draft.deal.phase == "ruling":
        end_deal(draft, "ruled")


def _award_match(draft: Draft, side: int) -> None:
    if outcome := draft.state.outcome:
        if outcome.winner == side:
            raise Conflict("already_won", "side {side} has won the match already", side=side)
        # The games played cannot add up to the other winner, so none of them count.
        overturned = replace(walkover(draft.rules, (1 - side,)), absent=())
        draft.emit(ev.MatchEnded(overturned, by_play=False))
    end_deal(draft, "ruled")
    while draft.state.outcome is None:
        win_game(draft, side, None)


def _redeal(draft: Draft) -> None:
    deal = _deal_to_strike(draft.state) or draft.deal
    for side in SIDES:
        if taken := sum(payment.stones for payment in deal.payments if payment.side == side):
            pay(draft, owed(side, -taken, "redeal"))
    draft.emit(ev.DealEnded(deal.number, "redealt", deal.mano))


def enter_result(draft: Draft, command: cmd.EnterResult) -> None:
    if draft.state.void:
        raise why_over(draft.state)
    if command.outcome != draft.state.outcome:
        draft.emit(ev.ResultEntered(command.outcome, command.reason))


def reopen(draft: Draft, command: cmd.Reopen) -> None:
    """Take back the result or else the latest ruling, and strike out a deal that it cut short."""
    state, verdict = draft.state, draft.state.last_verdict
    if state.void:
        raise why_over(state)
    if state.outcome and state.mode == "dealt":
        raise Conflict("secret_shown", "a dealt match that has ended cannot be played on")
    if verdict is None:
        raise Conflict("no_result", "this match has no result to take back")
    draft.emit(ev.MatchReopened(state.seq + 1 - verdict.seq, command.reason))
    # The cards of a match that has had a result may have been published.
    if draft.state.deal and (state.revision or draft.deal.number != state.deals):
        _redeal(draft)


def substitute(draft: Draft, command: cmd.Substitute) -> None:
    seated = {player.id for player in draft.state.players}
    if not draft.state.takes_substitutes:
        raise Conflict("already_started", "the match has begun, so the seats are fixed")
    if command.player not in seated or command.substitute.id in seated:
        raise Refusal("wrong_seats", "the seats must name each of the match's four players once")
    draft.emit(ev.PlayerSubstituted(command.player, command.substitute))


def relieve(draft: Draft, command: cmd.Relieve) -> None:
    seated = {player.id for player in relieved(draft.state.players, draft.state.reliefs)}
    if draft.state.over:
        raise why_over(draft.state)
    if command.player not in seated or command.substitute.id in seated:
        raise Refusal("wrong_seats", "the seats must name each of the match's four players once")
    draft.emit(ev.PlayerRelieved(command.player, command.substitute))


def void(draft: Draft, command: cmd.Void) -> None:
    if not draft.state.void:
        draft.emit(ev.MatchVoided(command.reason))


def settle(draft: Draft, command: cmd.Settle) -> None:
    if draft.state.status == "finished":
        draft.emit(ev.MatchSettled(draft.state.revision, command.final_hash))


def erase_names(draft: Draft, command: cmd.EraseNames) -> None:
    draft.emit(ev.NamesErased(command.texts))
