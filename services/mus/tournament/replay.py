"""Check that the rules would have produced a stored history.

Each command is recovered from the first event that it caused, and decided again. That repeats
every seeded draw and every consequence of a result. A later round of Swiss or ceros is held to
its total cost instead, and tables and sizes to their constraints. Each stage
is decided by the versions and options that its draw recorded.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from mus.rules.refusal import Refusal
from mus.rules.versions import UnknownVersion
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.decider import decide, evolve
from mus.tournament.handlers.decision import BrokenConstraint
from mus.tournament.state import Tournament


class WrongEvent(Struct, frozen=True):
    index: int
    """Of the first wrong event, from 0; the stream's length if it stops short."""

    reason: str
    expected: e.Event | None = None
    too_new: bool = False
    """The history may be right, but this release cannot tell."""


def first_fault(events: Sequence[e.Event], causes: set[int] | None = None) -> WrongEvent | None:
    """`causes` is given the index of each event that records a command; the others follow."""
    state: Tournament | None = None
    index = 0
    while index < len(events):
        decided = _decide_again(state, events, index)
        if isinstance(decided, WrongEvent):
            return decided
        if causes is not None:
            causes.add(index)
        for expected in decided:
            if index == len(events) or events[index] != expected:
                return WrongEvent(index, _difference(expected, events[index : index + 1]), expected)
            state, index = evolve(state, expected), index + 1
    return None


def _decide_again(
    state: Tournament | None, events: Sequence[e.Event], index: int
) -> list[e.Event] | WrongEvent:
    event = events[index]
    name = type(event).__name__
    if type(event) not in _CAUSES:
        return WrongEvent(index, f"{name} does not follow from the events before it")
    try:
        decided = decide(state, _CAUSES[type(event)](event), events)
    except UnknownVersion as unknown:
        return WrongEvent(index, str(unknown), too_new=True)
    except BrokenConstraint as broken:
        return WrongEvent(broken.index, str(broken))
    except Refusal as refusal:
        return WrongEvent(index, f"the rules refuse {name}: {refusal.detail}")
    except (ArithmeticError, LookupError, ValueError) as error:
        # A forged stream can hold values that no request could have brought in.
        return WrongEvent(index, f"{name} cannot be carried out: {error}")
    return decided or WrongEvent(
        index, f"{name} changes nothing, so it would not have been recorded"
    )


def _difference(expected: e.Event, found: Sequence[e.Event]) -> str:
    name = type(expected).__name__
    if not found or type(found[0]) is not type(expected):
        return f"the rules give {name} here"
    fields = (key for key, value in asdict(expected).items() if getattr(found[0], key) != value)
    return f"the rules give {name} with another {', '.join(fields)}"


def _same_fields(command: type[Any]) -> Callable[[Any], c.Command]:
    def recover(event: e.Event) -> Any:
        fields = asdict(event)
        if fields.get("rules"):
            fields["rules"] = asdict(fields["rules"])
        return command(**{key: fields[key] for key in command.__struct_fields__ if key in fields})

    return recover


def _entry(event: e.PairEntered) -> c.Command:
    names = event.players[0].name, event.players[1].name
    details = event.name, event.club, event.seed, event.group
    reserve = event.reserve.name if event.reserve else None
    return c.EnterPairs((c.Entry(names, *details, reserve, event.unnamed),))


def _amendment(event: e.PairAmended) -> c.Command:
    details = event.name, event.club, event.seed, event.player_names
    reserve = event.reserve.name if event.reserve else None
    return c.AmendPair(event.pair, *details, reserve, event.unnamed, event.group)


def _replacement(event: e.PlayerReplaced) -> c.Command:
    name, id_ = event.substitute.name, event.substitute.id
    return c.ReplacePlayer(event.pair, event.player, name, event.reason, event.matches, id_)


_CAUSES: dict[type[e.Event], Callable[[Any], c.Command]] = {
    e.TournamentCreated: _same_fields(c.Create),
    e.TournamentAmended: _same_fields(c.Amend),
    e.TournamentStarted: _same_fields(c.StartTournament),
    e.TournamentAdvanced: _same_fields(c.Advance),
    e.HatOpened: _same_fields(c.OpenHat),
    e.BallDrawn: _same_fields(c.DrawBall),
    e.BallPutBack: _same_fields(c.PutBallBack),
    e.HatPutAway: _same_fields(c.PutHatAway),
    e.DrawTakenBack: _same_fields(c.Undraw),
    e.TextsErased: _same_fields(c.NoteErasure),
    e.TokensGranted: _same_fields(c.GrantTokens),
    e.TokensRevoked: _same_fields(c.RevokeTokens),
    e.PairEntered: _entry,
    e.QualifiersNoted: _same_fields(c.NoteQualifiers),
    e.PairAmended: _amendment,
    e.PairWithdrawn: _same_fields(c.Withdraw),
    e.PairReinstated: _same_fields(c.Reinstate),
    e.PairRemoved: _same_fields(c.RemovePair),
    e.PairRestored: _same_fields(c.RestorePair),
    e.PlayerReplaced: _replacement,
    e.TieDecided: _same_fields(c.DecideTie),
    e.TieReopened: _same_fields(c.ReopenTie),
    e.PairsSwapped: _same_fields(c.SwapPairs),
    e.FixturePlaced: _same_fields(c.PlaceFixture),
    e.StageDated: _same_fields(c.DateStage),
    e.DateProposed: _same_fields(c.ProposeDate),
    e.TimeReached: _same_fields(c.ReachTime),
    e.ClockSet: _same_fields(c.SetClock),
    e.ClockPutBack: _same_fields(c.PutClockBack),
    e.AttendanceNoted: _same_fields(c.NoteAttendance),
    e.FixtureBegun: _same_fields(c.BeginFixture),
    e.ResultReported: _same_fields(c.ReportResult),
    e.ResultUpheld: _same_fields(c.UpholdResult),
    e.FixtureFinished: _same_fields(c.ConcludeFixture),
    e.FixtureResumed: lambda event: c.ConcludeFixture(event.match, None, event.reason),
    e.FixtureCorrected: _same_fields(c.ConcludeFixture),
    e.FixtureReset: _same_fields(c.ResetFixture),
    e.FixtureReplaced: _same_fields(c.ReplaceFixture),
    e.FixtureSettled: _same_fields(c.SettleFixture),
}
