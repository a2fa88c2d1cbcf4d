"""The tournament decider."""

from collections.abc import Callable, Sequence
from typing import Any

from mus.rules.refusal import Conflict, NotFound
from mus.tournament import commands as c
from mus.tournament.events import Event
from mus.tournament.evolve import evolve
from mus.tournament.handlers import (
    clocks,
    dates,
    entries,
    fixtures,
    grants,
    hat,
    setup,
    tables,
    taking_back,
    ties,
)
from mus.tournament.handlers.decision import Decision
from mus.tournament.state import Tournament

__all__ = ["decide", "evolve"]

_HANDLERS: dict[type, Callable[[Decision, Any], None]] = {
    c.Amend: setup.amend,
    c.StartTournament: setup.start,
    c.Advance: setup.advance,
    c.OpenHat: hat.open_hat,
    c.DrawBall: hat.draw_ball,
    c.PutBallBack: hat.put_ball_back,
    c.PutHatAway: hat.put_hat_away,
    c.Undraw: taking_back.undraw,
    c.DecideTie: ties.decide_tie,
    c.ReopenTie: ties.reopen_tie,
    c.NoteErasure: setup.note_erasure,
    c.GrantTokens: grants.grant,
    c.RevokeTokens: grants.revoke,
    c.EnterPairs: entries.enter,
    c.NoteQualifiers: entries.note_qualifiers,
    c.AmendPair: entries.amend,
    c.Withdraw: entries.withdraw,
    c.Reinstate: entries.reinstate,
    c.RemovePair: entries.remove,
    c.RestorePair: entries.restore,
    c.ReplacePlayer: entries.replace_player,
    c.SwapPairs: entries.swap,
    c.PlaceFixture: tables.place,
    c.DateStage: dates.date_stage,
    c.ProposeDate: dates.propose_date,
    c.ReachTime: dates.reach_time,
    c.SetClock: clocks.set_clock,
    c.PutClockBack: clocks.put_clock_back,
    c.NoteAttendance: clocks.note_attendance,
    c.BeginFixture: fixtures.begin,
    c.ReportResult: fixtures.report,
    c.UpholdResult: fixtures.uphold,
    c.ConcludeFixture: fixtures.conclude,
    c.ResetFixture: taking_back.reset,
    c.ReplaceFixture: taking_back.replace_fixture,
    c.SettleFixture: fixtures.settle,
}


def decide(
    state: Tournament | None, command: c.Command, history: Sequence[Event] = ()
) -> list[Event]:
    """The events of the command and of all that follows. `history` makes it a replay."""
    if isinstance(command, c.Create):
        if state is not None:
            raise Conflict("already_exists", "this tournament exists already")
        return [setup.create(command, history)]
    if state is None:
        raise NotFound("tournament_not_found", "there is no such tournament")
    decision = Decision(state, history)
    _HANDLERS[type(command)](decision, command)
    return decision.events
