"""The tournament decider."""

from collections.abc import Callable, Sequence
from typing import Any

from mus.rules.refusal import Conflict, NotFound
from mus.tournament import commands as c
from mus.tournament import entries, matches, organising, seating
from mus.tournament.draft import Draft
from mus.tournament.events import Event
from mus.tournament.evolution import evolve
from mus.tournament.state import Tournament

__all__ = ["decide", "evolve"]

_HANDLERS: dict[type, Callable[[Draft, Any], None]] = {
    c.Amend: organising.amend,
    c.StartTournament: organising.start,
    c.Advance: organising.advance,
    c.NoteErasure: organising.note_erasure,
    c.EnterPairs: entries.enter,
    c.AmendPair: entries.amend,
    c.Withdraw: entries.withdraw,
    c.Reinstate: entries.reinstate,
    c.ReplacePlayer: entries.replace_player,
    c.SwapPairs: entries.swap,
    c.PlaceFixture: seating.place,
    c.BeginFixture: matches.begin,
    c.ReportResult: matches.report,
    c.ConcludeFixture: matches.conclude,
    c.SettleFixture: matches.settle,
}


def decide(
    state: Tournament | None, command: c.Command, history: Sequence[Event] = ()
) -> list[Event]:
    """The events of the command and of all that follows from it. Only a verifier has `history`."""
    if isinstance(command, c.Create):
        if state is not None:
            raise Conflict("already_exists", "this tournament exists already")
        return [organising.create(command)]
    if state is None:
        raise NotFound("tournament_not_found", "there is no such tournament")
    draft = Draft(state, history)
    _HANDLERS[type(command)](draft, command)
    return draft.events
