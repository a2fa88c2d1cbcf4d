"""Decide commands on a tournament, and keep its matches' streams in step with it."""

from collections.abc import Sequence

from mus.app.core.lookup import find_tournament, opening
from mus.app.core.repository import Snapshot
from mus.app.core.stored_match import StoredMatch
from mus.app.core.unit_of_work import StreamWriter, UnitOfWork
from mus.rules import commands as match_commands
from mus.rules import events as match_events
from mus.rules import match as match_decider
from mus.rules.refusal import Unavailable
from mus.tournament import decider as tournament_decider
from mus.tournament.commands import Command
from mus.tournament.events import Event, FixtureForfeited, FixtureVoided, PlayerReplaced
from mus.tournament.state import Tournament

MatchStream = StreamWriter[StoredMatch, match_events.Event]


class TournamentWriter:
    def __init__(self, unit: UnitOfWork, snapshot: Snapshot[Tournament] | None = None) -> None:
        """Without a snapshot, the unit's tournament is loaded."""
        self._unit = unit
        snapshot = snapshot or find_tournament(unit.service, unit.scope)
        self._stream = unit.stream(unit.service.tournaments, snapshot)

    @property
    def state(self) -> Tournament:
        return self._stream.state

    def decide(self, command: Command) -> None:
        """Add the command's events. This is the only way to them, and it takes the lock."""
        self._unit.require_lock()
        events = tournament_decider.decide(self._stream.snapshot.state, command)
        self._stream.add(events)
        self._mirror(events)
        self._seat_substitutes(events)

    def match_streams(self, match_ids: Sequence[str]) -> dict[str, MatchStream]:
        """Load these matches into the unit of work."""
        unit, matches = self._unit, self._unit.service.matches
        if unread := [match for match in match_ids if match not in unit.streams]:
            for snapshot in matches.several(unread).values():
                unit.stream(matches, snapshot)
        return {match: unit.streams[match] for match in match_ids}

    def open(self, stream: MatchStream) -> None:
        """Give a fixture's stream its first event, unless it has one."""
        if stream.snapshot.version == 0:
            stream.add([opening(self.state, stream.snapshot.stream)])

    def _mirror(self, events: Sequence[Event]) -> None:
        """Record each voiding and walkover in the match's own history too."""
        orders = [event for event in events if isinstance(event, FixtureVoided | FixtureForfeited)]
        streams = self.match_streams([order.match for order in orders])
        for order in orders:
            stream = streams[order.match]
            self.open(stream)
            match = stream.state.match
            if isinstance(order, FixtureVoided):
                stream.add(match_decider.decide(match, match_commands.Void(order.reason)))
            elif match.outcome is None:
                stream.add(match_decider.decide(match, match_commands.EnterResult(order.outcome)))
            else:
                # Release 1.0.0 left it to a worker to tell the tournament that play had ended.
                raise Unavailable("workers_behind", "the workers have not caught up yet")

    def _seat_substitutes(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, PlayerReplaced):
                command = match_commands.Substitute(event.player, event.substitute)
                for stream in self.match_streams(event.matches).values():
                    stream.add(match_decider.decide(stream.state.match, command))
