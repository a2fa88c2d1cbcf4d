"""Checking a stored history: recover its commands, decide them again, and compare."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.match import decide, engine_of, evolve, fold
from mus.rules.refusal import Refusal
from mus.rules.ruleset import check
from mus.rules.state import Match
from mus.rules.versions import UnknownVersion

# Each of these commands has the fields of the event that records it, or fewer.
_RECORDED_BY: dict[type[ev.Event], type[cmd.Command]] = {
    ev.MatchStarted: cmd.Start,
    ev.PlayerSubstituted: cmd.Substitute,
    ev.PlayerRelieved: cmd.Relieve,
    ev.SeatClaimed: cmd.ClaimSeat,
    ev.SeatGivenBack: cmd.GiveSeatBack,
    ev.SeatReopened: cmd.ReopenSeat,
    ev.CardsDealt: cmd.Deal,
    ev.MusCalled: cmd.Mus,
    ev.MusCut: cmd.Cut,
    ev.Discarded: cmd.Discard,
    ev.Declared: cmd.Declare,
    ev.Passed: cmd.Pass,
    ev.BetMade: cmd.Bet,
    ev.BetRaised: cmd.Raise,
    ev.OrdagoCalled: cmd.Ordago,
    ev.BetAccepted: cmd.Accept,
    ev.BetDeclined: cmd.Decline,
    ev.SignalMade: cmd.Signal,
    ev.Looked: cmd.Look,
    ev.HandsShown: cmd.Show,
    ev.StonesTallied: cmd.Stones,
    ev.GameTallied: cmd.WinGame,
    ev.Undone: cmd.Undo,
    ev.SignalUndone: cmd.Undo,
    ev.RulingMade: cmd.Rule,
    ev.ResultEntered: cmd.EnterResult,
    ev.MatchReopened: cmd.Reopen,
    ev.MatchVoided: cmd.Void,
    ev.MatchSettled: cmd.Settle,
    ev.NamesErased: cmd.EraseNames,
}


class Divergence(Struct, frozen=True):
    index: int
    """Into the events; their number, if the history stops in the middle of a command."""

    cause: str
    expected: ev.Event | None = None
    too_new: bool = False
    """The history may be right, but this release cannot tell."""


class Replayed(Struct, frozen=True):
    state: Match | None
    """After the last command that was wholly right."""

    divergence: Divergence | None = None


def command_of(event: ev.Event, *, dealt: bool) -> cmd.Command | None:
    """The command that the event records; None if it only follows from one."""
    if isinstance(event, ev.SwitchedToTally):
        return cmd.Start("tally")
    kind = _RECORDED_BY.get(type(event))
    if kind is None or getattr(event, "unasked", False) or (dealt and kind is cmd.Deal):
        return None
    fields = {name: getattr(event, name) for name in kind.__struct_fields__}
    if dealt and kind is cmd.Signal:
        del fields["seen_by"]
    return kind(**fields)


def commands_of(events: Sequence[ev.Event]) -> Iterator[tuple[int, cmd.Command]]:
    """Each command, with the index of its first event."""
    dealt = False
    for index, event in enumerate(events):
        if isinstance(event, ev.MatchStarted):
            dealt = event.mode == "dealt"
        if command := command_of(event, dealt=dealt):
            yield index, command


def replay(events: Sequence[ev.Event]) -> Replayed:
    """Play the match again, shuffles and scoring included, up to the first event that differs."""
    if not events or not isinstance(opening := events[0], ev.MatchOpened):
        return Replayed(None, Divergence(0, "a match's first event must be match_opened"))
    try:
        engine_of(opening.engine)
    except UnknownVersion as unknown:
        return Replayed(None, Divergence(0, str(unknown), too_new=True))
    if cause := _fault_in(opening):
        return Replayed(None, Divergence(0, cause))
    state, index = evolve(None, opening), 1
    while index < len(events):
        expected = _decide_again(state, events[index], index)
        if isinstance(expected, Divergence):
            return Replayed(state, expected)
        if divergence := _compare(expected, events, index):
            return Replayed(state, divergence)
        state, index = fold(expected, state), index + len(expected)
    return Replayed(state)


def _fault_in(opening: ev.MatchOpened) -> str | None:
    if len({player.id for player in opening.players}) != 4 or len(opening.players) != 4:
        return "a match has four different players"
    try:
        check(opening.rules)
    except Refusal as refusal:
        return refusal.detail
    return None


def _decide_again(state: Match, event: ev.Event, index: int) -> list[ev.Event] | Divergence:
    command = command_of(event, dealt=state.mode == "dealt")
    try:
        expected = decide(state, command) if command else []
    except Refusal as refusal:
        return Divergence(index, f"the rules refuse {_name(event)}: {refusal.detail}")
    return expected or Divergence(index, f"nothing in the match leads to {_name(event)}")


def _compare(expected: list[ev.Event], events: Sequence[ev.Event], start: int) -> Divergence | None:
    for index, due in enumerate(expected, start):
        if index == len(events):
            return Divergence(index, f"the history stops where {_name(due)} must follow", due)
        stored = events[index]
        if type(stored) is not type(due):
            return Divergence(index, f"the rules give {_name(due)}, not {_name(stored)}", due)
        if stored != due:
            # The values stay out of the message, as they may be cards that are still in play.
            fields = [f for f in due.__struct_fields__ if getattr(due, f) != getattr(stored, f)]
            return Divergence(index, f"the rules give {_name(due)} other {', '.join(fields)}", due)
    return None


def _name(event: ev.Event) -> str:
    return cmd.snake_case(type(event).__name__)
