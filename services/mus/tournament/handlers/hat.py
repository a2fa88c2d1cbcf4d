"""Follow a draw from a hat, ball by ball."""

from mus.rules.refusal import Conflict
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.formats.drawing import protected_pairs
from mus.tournament.formats.hand_draws import drawn_twice, not_in_draw
from mus.tournament.hand import Hat
from mus.tournament.handlers.by_hand import nothing_due
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.due import DueDraw, due_draw, due_draws
from mus.tournament.plan import check_enough, check_start
from mus.tournament.state import Tournament


def hat_in_use(state: Tournament) -> tuple[Hat, DueDraw] | None:
    """The hat and its draw. There is none while a reopened match holds that draw up."""
    due = due_draw(state, state.hat.stage) if state.hat else None
    return (state.hat, due) if state.hat and due and due.round == state.hat.round else None


def seeds_outside(state: Tournament, due: DueDraw) -> set[str]:
    """The pairs that have their places already, and so no ball."""
    return protected_pairs(state) if (due.stage, due.round) == (1, None) else set()


def open_hat(decision: Decision, command: c.OpenHat) -> None:
    state = decision.state
    if hat_in_use(state):
        raise Conflict("hat_in_use", "a draw by hand is already under way")
    if state.status == "open":
        check_enough(state.pair_count)
        if not decision.replaying:
            check_start(state.stages, state.pair_count)
    due = next((due for due in due_draws(state) if command.stage in (None, due.stage)), None)
    if due is None:
        raise nothing_due(decision)
    decision.emit(e.HatOpened(due.stage, due.round, command.bye))


def draw_ball(decision: Decision, command: c.DrawBall) -> None:
    state, (hat, due) = decision.state, _required(decision)
    if command.pair not in due.pairs:
        raise not_in_draw(state, command.pair)
    if command.pair in hat.balls or command.pair in seeds_outside(state, due):
        raise drawn_twice(state, command.pair)
    decision.emit(e.BallDrawn(command.pair))


def put_ball_back(decision: Decision, command: c.PutBallBack) -> None:
    hat, due = _required(decision)
    if balls_out(decision.state, hat, due)[-1:] != [command.pair]:
        raise Conflict("not_the_last_ball", "only the last ball out can be put back")
    decision.emit(e.BallPutBack(command.pair))


def put_hat_away(decision: Decision, _: c.PutHatAway) -> None:
    hat, _due = _required(decision)
    decision.emit(e.HatPutAway(len(hat.balls)))


def balls_out(state: Tournament, hat: Hat, due: DueDraw) -> list[str]:
    """The balls that count: one of a pair that has since withdrawn, say, does not."""
    in_hat = set(due.pairs) - seeds_outside(state, due)
    return [pair for pair in hat.balls if pair in in_hat]


def _required(decision: Decision) -> tuple[Hat, DueDraw]:
    if in_use := hat_in_use(decision.state):
        return in_use
    raise no_hat()


def no_hat() -> Conflict:
    return Conflict("no_hat", "no draw by hand is under way")
