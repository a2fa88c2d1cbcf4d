"""Checking one stream: its chain, its rules, and that a match and its tournament agree."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from mus.audit.bundle import EventLine, StreamLine
from mus.audit.chain import BrokenHistory, Record, checked
from mus.audit.encoding import MATCH_CODEC, TOURNAMENT_CODEC, Codec
from mus.audit.reading import Fault
from mus.audit.reports import ReportCheck
from mus.rules import events as match_events
from mus.rules.replay import replay
from mus.rules.review import states
from mus.rules.state import Match, Relief
from mus.tournament import events as tournament_events
from mus.tournament.decider import evolve
from mus.tournament.events import FixtureBegun, FixtureReset, FixtureSettled
from mus.tournament.replay import first_fault
from mus.tournament.state import Fixture, Tournament

E = TypeVar("E")


class History(NamedTuple, Generic[E]):
    stream: str
    records: list[Record]
    events: list[E]


class CheckedTournament:
    def __init__(self, announced: StreamLine, lines: Iterable[EventLine]) -> None:
        self.history = _history(announced, lines, TOURNAMENT_CODEC, _tournament_fault)
        state = None
        self._settlements: dict[str, list[tuple[int, FixtureSettled]]] = defaultdict(list)
        self._lineups: dict[str, tuple[match_events.Player, ...]] = {}
        self._reset: set[str] = set()
        self._reports = ReportCheck()
        for version, event in enumerate(self.history.events, 1):
            state = evolve(state, event)
            self._reports.follow(self.history.records[version - 1], event, state)
            if isinstance(event, FixtureSettled):
                self._settlements[event.match].append((version, event))
            elif isinstance(event, FixtureBegun) and event.match not in self._reset:
                self._lineups[event.match] = event.lineup
            elif isinstance(event, FixtureReset):
                self._reset.add(event.match)
        if state is None or state.id != announced.stream:
            raise Fault("belongs to another tournament", announced.stream, 1)
        self.state: Tournament = state

    def check_agrees_with(self, match: History[match_events.Event]) -> None:
        fixture = self.state.fixtures.get(match.stream)
        if fixture is None:
            raise Fault("opens a match that the tournament never drew", match.stream, 1)
        by_hash = {match.records[at].hash.hex(): state for at, _, state in states(match.events)}
        for record, event in zip(match.records, match.events, strict=True):
            self._reports.check(record, event, by_hash[record.hash.hex()])
        first, last = (by_hash[match.records[at].hash.hex()] for at in (0, -1))
        # A match that began as a walkover has no line-up of its own.
        drawn = fixture.pairs, fixture.rules, self._lineups.get(match.stream, first.players)
        if (first.pairs, first.rules, first.players) != drawn:
            raise Fault("has other pairs, players or rules than the draw gave", match.stream, 1)
        if not self._seats_the_same(fixture, last):
            raise Fault("seats other players than its tournament", match.stream, len(match.events))
        if not _changes(last.reliefs) <= _changes(fixture.reliefs):
            raise Fault(
                "has a substitute unknown to its tournament", match.stream, len(match.events)
            )
        for version, settled in self._settlements[match.stream]:
            if cause := _fault_in_settlement(settled, by_hash.get(settled.final_hash)):
                raise Fault(cause, self.state.id, version)
        void = fixture.status == "void"
        if last.void != void or (not void and last.outcome != fixture.outcome):
            cause = "leaves the match otherwise than its tournament has it"
            raise Fault(cause, match.stream, len(match.events))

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


def _fault_in_settlement(settled: FixtureSettled, then: Match | None) -> str | None:
    if then is None:
        return f"settles {settled.match} on a hash that its history does not have"
    if (then.outcome, then.revision) != (settled.outcome, settled.revision):
        return f"settles {settled.match} with another result than was played"
    return None


def checked_match(announced: StreamLine, lines: Iterable[EventLine]) -> History[match_events.Event]:
    history = _history(announced, lines, MATCH_CODEC, _match_fault)
    for record, event in zip(history.records[1:], history.events[1:], strict=True):
        before = history.records[record.version - 2]
        if isinstance(event, match_events.MatchSettled) and event.final_hash != before.hash.hex():
            raise Fault("settles the match on another history", record.stream, record.version)
    return history


def _history(
    announced: StreamLine,
    lines: Iterable[EventLine],
    codec: Codec[E],
    fault_in: Callable[[Sequence[E]], tuple[int, str] | None],
) -> History[E]:
    """Read and check a stream. Rules are replayed up to any break, to name the earliest fault."""
    history: History[E] = History(announced.stream, [], [])
    broken = _read_into(history, announced, lines, codec)
    fault = fault_in(history.events) if history.events else None
    if fault and (broken is None or fault[0] < len(history.events)):
        raise Fault(fault[1], announced.stream, fault[0] + 1)
    if broken:
        raise Fault(broken, announced.stream, len(history.events) + 1)
    return history


def _read_into(
    history: History[E], announced: StreamLine, lines: Iterable[EventLine], codec: Codec[E]
) -> str | None:
    """Read events into `history`, and say what is wrong with the first that cannot be read."""
    try:
        for record in checked(line.record() for line in lines):
            if record.stream != announced.stream:
                return "belongs to another stream"
            history.events.append(codec.decode(record))
            history.records.append(record)
    except BrokenHistory as error:
        return error.cause
    except ValueError:
        return "has a salt or a hash that is not hexadecimal"
    return "is missing" if len(history.events) < max(announced.events, 1) else None


def _tournament_fault(events: Sequence[tournament_events.Event]) -> tuple[int, str] | None:
    fault = first_fault(events)
    return (fault.index, _verdict(fault.reason, fault.too_new)) if fault else None


def _match_fault(events: Sequence[match_events.Event]) -> tuple[int, str] | None:
    fault = replay(events).divergence
    return (fault.index, _verdict(fault.cause, fault.too_new)) if fault else None


def _verdict(cause: str, too_new: bool) -> str:
    return f"cannot be checked: {cause}" if too_new else f"is wrong: {cause}"
