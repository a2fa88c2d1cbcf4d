"""Running the two deciders inside a change, and keeping their streams in step."""

from collections.abc import Sequence

from mus.app.core.lookup import FoundMatch, locate_match, opening, recall_match
from mus.app.core.repository import Snapshot
from mus.app.core.stored_match import StoredMatch
from mus.app.core.unit_of_work import StreamWriter, UnitOfWork
from mus.rules import commands as match_commands
from mus.rules import events as match_events
from mus.rules import match as match_decider
from mus.tournament import decider as tournament_decider
from mus.tournament.commands import BeginFixture, Command
from mus.tournament.events import Event, FixtureForfeited, FixtureVoided, PlayerReplaced
from mus.tournament.state import Tournament

MatchStream = StreamWriter[StoredMatch, match_events.Event]


class TournamentWriter:
    """Decide only under the scope's lock."""

    def __init__(self, unit: UnitOfWork, snapshot: Snapshot[Tournament]) -> None:
        self._unit = unit
        self._stream = unit.stream(unit.service.tournaments, snapshot)

    @property
    def state(self) -> Tournament:
        return self._stream.state

    def decide(self, command: Command) -> Sequence[Event]:
        events = tournament_decider.decide(self._stream.snapshot.state, command)
        self._stream.add(events)
        self._mirror(events)
        self._seat_substitutes(events)
        return events

    def match_streams(self, match_ids: Sequence[str]) -> dict[str, MatchStream]:
        unit, matches = self._unit, self._unit.service.matches
        if unread := [match for match in match_ids if match not in unit.streams]:
            for snapshot in matches.several(unread).values():
                unit.stream(matches, snapshot)
        return {match: unit.streams[match] for match in match_ids}

    def open(self, stream: MatchStream) -> None:
        if stream.snapshot.version == 0:
            stream.add([opening(self.state, stream.snapshot.stream)])

    def _mirror(self, events: Sequence[Event]) -> None:
        """A match's own history says that it was voided or walked over."""
        orders = [event for event in events if isinstance(event, FixtureVoided | FixtureForfeited)]
        streams = self.match_streams([order.match for order in orders])
        for order in orders:
            stream = streams[order.match]
            self.open(stream)
            stream.add(match_decider.decide(stream.state.match, _as_command(order)))

    def _seat_substitutes(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, PlayerReplaced):
                command = match_commands.Substitute(event.player, event.substitute)
                for stream in self.match_streams(event.matches).values():
                    stream.add(match_decider.decide(stream.state.match, command))


def _as_command(order: FixtureVoided | FixtureForfeited) -> match_commands.Command:
    if isinstance(order, FixtureVoided):
        return match_commands.Void(order.reason)
    return match_commands.EnterResult(order.outcome)


class MatchWriter:
    """A match that is being changed. Without `lock`, only plain moves may be made."""

    def __init__(self, unit: UnitOfWork, match_id: str, *, lock: bool) -> None:
        if lock:
            unit.lock()
        locate = recall_match if unit.from_memory else locate_match
        found, around = locate(unit.service, match_id)
        self._stream = unit.stream(unit.service.matches, found.snapshot)
        self.tournament = TournamentWriter(unit, around) if found.tournament else None

    @property
    def found(self) -> FoundMatch:
        return FoundMatch(self._stream.snapshot, self.tournament.state if self.tournament else None)

    def decide(self, command: match_commands.Command) -> None:
        self.add(match_decider.decide(self.found.match, command))

    def add(self, events: Sequence[match_events.Event]) -> None:
        if events and self.tournament and self._stream.snapshot.version == 0:
            self.tournament.decide(BeginFixture(self.found.id))
            self.tournament.open(self._stream)
        self._stream.add(events)
