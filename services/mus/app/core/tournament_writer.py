"""Decide commands on a tournament, and keep its matches' streams in step with it."""

from collections.abc import Sequence

from mus.app.core.lookup import find_tournament, opening
from mus.app.core.mirrored import require_local
from mus.app.core.repository import Snapshot
from mus.app.core.stored_match import StoredMatch
from mus.app.core.unit_of_work import StreamWriter, UnitOfWork
from mus.rules import commands as match_commands
from mus.rules import events as match_events
from mus.rules import match as match_decider
from mus.rules.refusal import Unauthenticated, Unavailable
from mus.rules.state import Scoresheet, relieved
from mus.rules.text import TextRef
from mus.tournament import decider as tournament_decider
from mus.tournament.commands import Command, ReplaceFixture, ResetFixture
from mus.tournament.events import (
    Event,
    FixtureCorrected,
    FixtureForfeited,
    FixtureVoided,
    PlayerReplaced,
)
from mus.tournament.state import Tournament

MatchStream = StreamWriter[StoredMatch, match_events.Event]

_MIRRORED = (FixtureVoided, FixtureForfeited, FixtureCorrected)


class TournamentWriter:
    def __init__(self, unit: UnitOfWork, snapshot: Snapshot[Tournament] | None = None) -> None:
        """Without a snapshot, the unit's tournament is loaded."""
        self._unit = unit
        snapshot = snapshot or find_tournament(unit.service, unit.scope)
        self._stream = unit.stream(unit.service.tournaments, snapshot)

    @property
    def state(self) -> Tournament:
        return self._stream.state

    def decide(self, command: Command) -> list[Event]:
        """Add the command's events. This is the only way to them, and it takes the lock."""
        self._unit.require_lock()
        state = self._stream.snapshot.state
        # Its token may have been revoked while the request waited for the lock.
        if state and self._unit.context.actor in state.revoked:
            raise Unauthenticated("revoked_token", "this token has been revoked")
        events = tournament_decider.decide(state, command)
        if events:
            require_local(self._unit.service, self._unit.scope)
        self._stream.add(events)
        self._mirror(events)
        self._seat_substitutes(events)
        return events

    def make_playable(self, match_id: str, reason: TextRef | None) -> str:
        """Finish reopening a match, and give the id of the one that its pairs are to play.

        A dealt match that has ended is replaced. One that holds no play counts as not begun.
        """
        match = self.match_streams([match_id])[match_id].state.match
        if self.state.fixtures[match_id].status != "playing":
            return match_id
        if match.outcome:
            replacement = self.state.fixtures.next_id
            self.decide(ReplaceFixture(match_id, reason))
            return replacement
        if match.mode is None and match.score == Scoresheet() and not match.reliefs:
            self.decide(ResetFixture(match_id))
            self._seat_todays_players([match_id])
        else:
            self.record_reliefs([match_id])
        return match_id

    def record_reliefs(self, match_ids: Sequence[str]) -> None:
        """Record in these matches each change of player that only their tournament has yet."""
        for match_id, stream in self.match_streams(match_ids).items():
            fixture = self.state.fixtures[match_id]
            seated = {player.id for player in relieved(self.state.lineup(fixture), fixture.reliefs)}
            for relief in fixture.reliefs if stream.snapshot.state else ():
                # A match of release 1.0.0 may have ended unannounced.
                match, leaving = stream.state.match, relief.player.id
                if leaving not in seated and match.can_relieve(leaving):
                    command = match_commands.Relieve(leaving, relief.substitute)
                    stream.add(match_decider.decide(match, command))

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
        """Record each voiding, walkover and reopening in the match's own history too."""
        orders = [event for event in events if isinstance(event, _MIRRORED)]
        reopened = {order.match for order in orders if isinstance(order, FixtureCorrected)}
        streams = self.match_streams([order.match for order in orders])
        for order in orders:
            stream = streams[order.match]
            self.open(stream)
            match = stream.state.match
            if isinstance(order, FixtureVoided):
                stream.add(match_decider.decide(match, match_commands.Void(order.reason)))
            elif isinstance(order, FixtureCorrected):
                if order.outcome is None and match.outcome and match.mode != "dealt":
                    stream.add(match_decider.decide(match, match_commands.Reopen(order.reason)))
            elif match.outcome is None or order.match in reopened:
                stream.add(match_decider.decide(match, match_commands.EnterResult(order.outcome)))
            else:
                # Release 1.0.0 left it to a worker to tell the tournament that play had ended.
                raise Unavailable("workers_behind", "the workers have not caught up yet")

    def _seat_substitutes(self, events: Sequence[Event]) -> None:
        """Record a change of player in each of that player's matches in play."""
        for event in events:
            if isinstance(event, PlayerReplaced):
                command = match_commands.Substitute(event.player, event.substitute)
                for stream in self.match_streams(event.matches).values():
                    stream.add(match_decider.decide(stream.state.match, command))
                live = [turn.match for turn in self.state.hall.turns.get(event.pair, ())]
                self.record_reliefs([each for each in live if self.state.fixtures[each].reliefs])
                self._seat_todays_players(live)

    def _seat_todays_players(self, match_ids: Sequence[str]) -> None:
        """Bring the seats of matches that were reset into line with their pairs."""
        waiting = [match for match in match_ids if self.state.fixtures[match].lineup is None]
        for match_id, stream in self.match_streams(waiting).items():
            if stream.snapshot.version == 0:
                continue
            due = self.state.lineup(self.state.fixtures[match_id])
            for seated, player in zip(stream.state.match.players, due, strict=True):
                if seated.id != player.id:
                    command = match_commands.Substitute(seated.id, player)
                    stream.add(match_decider.decide(stream.state.match, command))
