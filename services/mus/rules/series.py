"""From stones to games, vacas and the match."""

from collections.abc import Iterable

from msgspec.structs import replace

from mus.rules import events as ev
from mus.rules.draft import Draft
from mus.rules.outcome import Outcome, Score
from mus.rules.terms import DealEnding, PaidFor, Round, seat_after


def owed(
    side: int, stones: int, reason: PaidFor, round: Round | None = None, seat: int | None = None
) -> ev.StonesPaid:
    return ev.StonesPaid(side, stones, stones, reason, round, seat)


def pay(draft: Draft, payment: ev.StonesPaid) -> bool:
    """Pay no further than the target, or back to zero; say whether that won the game."""
    held, target = draft.state.score.stones[payment.side], draft.state.target
    stones = max(-held, min(payment.due, target - held))
    draft.emit(replace(payment, stones=stones))
    if held + stones < target:
        return False
    end_deal(draft, "ordago" if payment.reason == "ordago" else "target")
    win_game(draft, payment.side, draft.state.score.stones)
    return True


def pay_to_target(draft: Draft, side: int, reason: PaidFor) -> None:
    pay(draft, owed(side, draft.state.target - draft.state.score.stones[side], reason))


def end_deal(draft: Draft, ending: DealEnding) -> None:
    if deal := draft.state.deal:
        draft.emit(ev.DealEnded(deal.number, ending, seat_after(deal.mano)))


def win_game(draft: Draft, side: int, stones: Score | None) -> None:
    rules = draft.rules
    draft.emit(ev.GameWon(side, stones))
    if draft.state.score.games[side] < rules.games_to_win:
        return draft.emit(ev.GameBegun())
    if rules.vacas_to_win > 1:
        draft.emit(ev.VacaWon(side, draft.state.score.games))
        if wins(draft.state.score.finished_vacas)[side] < rules.vacas_to_win:
            return draft.emit(ev.GameBegun(new_vaca=True))
    return _end_match(draft, side)


def _end_match(draft: Draft, winner: int) -> None:
    score = draft.state.score
    games = total(score.finished_vacas or [score.games])
    outcome = Outcome(winner, games, score.finished_games, score.finished_vacas)
    draft.emit(ev.MatchEnded(outcome, by_play=not isinstance(draft.events[0], ev.RulingMade)))


def total(scores: Iterable[Score]) -> Score:
    listed = list(scores)
    return sum(score[0] for score in listed), sum(score[1] for score in listed)


def wins(scores: Iterable[Score], needing: int = 0) -> Score:
    """How many of the scores each side won, counting only those that reached `needing`."""
    return total((a > b, b > a) for a, b in scores if max(a, b) >= needing)
