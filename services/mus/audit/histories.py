"""Checking one stream: its chain, its rules, and that a match and its tournament agree."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from mus.audit.bundle import EventLine, StreamLine
from mus.audit.chain import BrokenHistory, Record, checked
from mus.audit.encoding import MATCH_CODEC, TOURNAMENT_CODEC, Codec
from mus.audit.faults import Fault
from mus.rules import events as match_events
from mus.rules.replay import replay
from mus.rules.review import states
from mus.rules.state import Match, Relief
from mus.tournament import events as tournament_events
from mus.tournament.decider import evolve
from mus.tournament.events import FixtureBegun, FixtureReset, FixtureSettled
from mus.tournament.fixture import Fixture
from mus.tournament.replay import first_fault
from mus.tournament.state import Tournament

E = TypeVar("E")

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z")


class History(NamedTuple, Generic[E]):
    stream: str
    records: list[Record]
    events: list[E]


class _Wrong(NamedTuple):
    position: int
    cause: str
    too_new: bool


class CheckedMatch(NamedTuple):
    stream: str
    records: list[Record]
    events: list[match_events.Event]
    states: list[Match]
    """After each event."""


class TournamentStep(NamedTuple):
    record: Record
    event: tournament_events.Event
    before: Tournament
    """For the first event, the same as `after`."""

    after: Tournament
    is_cause: bool
    """Whether it records a command, and does not follow from one."""


class CheckedTournament:
    def __init__(
        self,
        announced: StreamLine,
        lines: Iterable[EventLine],
        followers: Sequence[Callable[[TournamentStep], None]],
    ) -> None:
        """Check the stream, and then give each of its events to each of the followers."""
        causes: set[int] = set()
        fault_in = partial(_tournament_fault, causes)
        self.history = _history(announced, lines, TOURNAMENT_CODEC, fault_in)
        state = None
        self._settlements: dict[str, list[tuple[int, FixtureSettled]]] = defaultdict(list)
        self._lineups: dict[str, tuple[match_events.Player, ...]] = {}
        self._reset: set[str] = set()
        for version, event in enumerate(self.history.events, 1):
            before, state = state, evolve(state, event)
            record = self.history.records[version - 1]
            step = TournamentStep(record, event, before or state, state, version - 1 in causes)
            for follow in followers:
                follow(step)
            if isinstance(event, FixtureSettled):
                self._settlements[event.match].append((version, event))
            elif isinstance(event, FixtureBegun) and event.match not in self._reset:
                self._lineups[event.match] = event.lineup
            elif isinstance(event, FixtureReset):
                self._reset.add(event.match)
        if state is None or state.id != announced.stream:
            raise Fault("other_tournament", "belongs to another tournament", (announced.stream, 1))
        self.state: Tournament = state

    def check_agrees_with(self, match: CheckedMatch) -> None:
        fixture, end = self.state.fixtures[match.stream], match.records[-1].place
        by_hash = {r.hash.hex(): s for r, s in zip(match.records, match.states, strict=True)}
        first, last = match.states[0], match.states[-1]
        # A match that began as a walkover has no line-up of its own.
        drawn = fixture.pairs, fixture.rules, self._lineups.get(match.stream, first.players)
        if (first.pairs, first.rules, first.players) != drawn:
            cause = "has other pairs, players or rules than the draw gave"
            raise Fault("not_as_drawn", cause, (match.stream, 1))
        if not self._seats_the_same(fixture, last):
            raise Fault("other_players", "seats other players than its tournament", end)
        if not _changes(last.reliefs) <= _changes(fixture.reliefs):
            raise Fault("unknown_substitute", "has a substitute unknown to its tournament", end)
        for version, settled in self._settlements[match.stream]:
            _check_settlement(settled, by_hash.get(settled.final_hash), (self.state.id, version))
        void = fixture.status == "void"
        if last.void != void or (not void and last.outcome != fixture.outcome):
            cause = "leaves the match otherwise than its tournament has it"
            raise Fault("other_result", cause, end)

    def _seats_the_same(self, fixture: Fixture, match: Match) -> bool:
        lineup = self.state.lineup(fixture)
        if fixture.id not in self._reset:
            return fixture.id not in self._lineups or {*match.players} == {*lineup}
        # A name may have been mended between the match's first beginning and its last.
        same = {player.id for player in match.players} == {player.id for player in lineup}
        return same or fixture.lineup is None or match.mode is None


def _changes(reliefs: tuple[Relief, ...]) -> set[tuple[str, match_events.Player]]:
    """Who left goes by id, since a name may be mended while a match is reset."""
    return {(relief.player.id, relief.substitute) for relief in reliefs}


def _check_settlement(settled: FixtureSettled, then: Match | None, place: tuple[str, int]) -> None:
    if then is None:
        cause = "settles {match} on a hash that its history does not have"
        raise Fault("settled_on_other_hash", cause, place, match=settled.match)
    if (then.outcome, then.revision) != (settled.outcome, settled.revision):
        cause = "settles {match} with another result than was played"
        raise Fault("settled_otherwise", cause, place, match=settled.match)


def checked_match(announced: StreamLine, lines: Iterable[EventLine]) -> CheckedMatch:
    history = _history(announced, lines, MATCH_CODEC, _match_fault)
    for record, event in zip(history.records[1:], history.events[1:], strict=True):
        before = history.records[record.version - 2]
        if isinstance(event, match_events.MatchSettled) and event.final_hash != before.hash.hex():
            cause = "settles the match on another history"
            raise Fault("settled_on_other_hash", cause, record.place, match=record.stream)
    return CheckedMatch(*history, [state for _, _, state in states(history.events)])


def _history(
    announced: StreamLine,
    lines: Iterable[EventLine],
    codec: Codec[E],
    fault_in: Callable[[Sequence[E]], _Wrong | None],
) -> History[E]:
    """Read and check a stream. Rules are replayed up to any break, to name the earliest fault."""
    history: History[E] = History(announced.stream, [], [])
    broken = _read_into(history, announced, lines, codec)
    fault = fault_in(history.events) if history.events else None
    if fault and (broken is None or fault.position < len(history.events)):
        place = announced.stream, fault.position + 1
        if fault.too_new:
            raise Fault("event_too_new", "cannot be checked: {cause}", place, cause=fault.cause)
        raise Fault("against_the_rules", "is wrong: {cause}", place, cause=fault.cause)
    if broken:
        place = announced.stream, len(history.events) + 1
        raise Fault("broken_chain", "{cause}", place, cause=broken)
    return history


def _read_into(
    history: History[E], announced: StreamLine, lines: Iterable[EventLine], codec: Codec[E]
) -> str | None:
    """Read events into `history`, and say what is wrong with the first that cannot be read."""
    try:
        for record in checked(line.record() for line in lines):
            if record.stream != announced.stream:
                return "belongs to another stream"
            if not _is_time(record.at):
                return "has no valid time"
            history.events.append(codec.decode(record))
            history.records.append(record)
    except BrokenHistory as error:
        return error.cause
    except ValueError:
        return "has a salt or a hash that is not hexadecimal"
    return "is missing" if len(history.events) < max(announced.events, 1) else None


def _is_time(text: str) -> bool:
    """Times have one form, so they sort as text."""
    try:
        return bool(_TIME.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False


def _tournament_fault(causes: set[int], events: Sequence[tournament_events.Event]) -> _Wrong | None:
    fault = first_fault(events, causes)
    return _Wrong(fault.index, fault.reason, fault.too_new) if fault else None


def _match_fault(events: Sequence[match_events.Event]) -> _Wrong | None:
    fault = replay(events).divergence
    return _Wrong(fault.index, fault.cause, fault.too_new) if fault else None
