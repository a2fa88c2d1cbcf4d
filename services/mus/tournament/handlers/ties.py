"""Put the pairs of a full tie in the organiser's order, or take that order back."""

from mus.rules.refusal import Conflict, Refusal
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.formats import format_of
from mus.tournament.handlers.corrections import with_consent
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.reconcile import reconcile


def decide_tie(decision: Decision, command: c.DecideTie) -> None:
    stage, order = command.stage, command.order
    play = decision.play(stage) if stage in decision.state.drawn else None
    ties = format_of(play).ties(play) if play else []
    if not ties:
        raise Conflict("no_tie", "stage {stage} has no tie to decide", stage=stage)
    tie = next((each for each in ties if sorted(each.pairs) == sorted(order)), None)
    if tie is None:
        raise Refusal("not_a_tie", "the order must name each pair of one tie once, and no other")
    if not (tie.decided and tie.pairs == order):
        event = e.TieDecided(stage, order, command.reason, command.void, command.keep_draw)
        _carry_out(decision, event, command.keep_draw)


def reopen_tie(decision: Decision, command: c.ReopenTie) -> None:
    drawn = decision.state.drawn.get(command.stage)
    if drawn is None or command.order not in drawn.tie_orders:
        raise Conflict("no_tie", "stage {stage} has no tie to decide", stage=command.stage)
    event = e.TieReopened(command.stage, command.order, command.reason, command.void)
    _carry_out(decision, event, keep_draw=False)


def _carry_out(decision: Decision, event: e.TieDecided | e.TieReopened, keep_draw: bool) -> None:
    def change() -> None:
        decision.emit(event)
        reconcile(decision)

    decision.reason = event.reason
    with_consent(decision, change, event.void, keep_draw)
