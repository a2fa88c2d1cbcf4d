"""Decide commands on a match, and keep its tournament in step with it."""

from collections.abc import Sequence

from mus.app.core.lookup import FoundMatch, locate_match, recall_match
from mus.app.core.mirrored import require_local
from mus.app.core.slices import sliced
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import Isolation, UnitOfWork
from mus.app.matches.corrections import NO_CORRECTION, Correction, require_right_to_change
from mus.rules.commands import Command, Reopen
from mus.rules.events import Event
from mus.rules.match import decide
from mus.rules.text import TextRef
from mus.tournament.commands import BeginFixture, ConcludeFixture


class MatchWriter:
    """Every write to a match comes through here, so its tournament never lags behind it.

    The tournament hears in the same transaction that the match has begun, or that its result is
    in, changed or taken back. No later match can then slip past a correction.
    """

    def __init__(self, unit: UnitOfWork, match_id: str) -> None:
        require_local(unit.service, match_id)
        locate = recall_match if unit.isolation is Isolation.CACHED else locate_match
        found, around = locate(unit.service, match_id)
        self._unit = unit
        self._stream = unit.stream(unit.service.matches, found.snapshot)
        self.tournament = TournamentWriter(unit, around) if found.tournament else None

    @property
    def found(self) -> FoundMatch:
        tournament = self.tournament.state if self.tournament else None
        return FoundMatch(self._stream.snapshot, tournament)

    def decide(self, command: Command, correction: Correction = NO_CORRECTION) -> None:
        before = self.found
        if self._add(before, decide(before.match, command)):
            require_right_to_change(self._unit, before, correction, command)
            by_play = self._stream.state.match.ended_by_play
            self._conclude(getattr(command, "reason", None), correction, by_play=by_play)
            # After a reopening, `make_playable` decides who takes the seats.
            if self.tournament and not isinstance(command, Reopen):
                self.tournament.record_reliefs([before.id])

    def add_record(self, events: Sequence[Event]) -> None:
        """Add the events of an uploaded text record, which were decided as it was read."""
        if self._add(self.found, events):
            self._conclude(None, NO_CORRECTION, by_play=False)

    def _add(self, before: FoundMatch, events: Sequence[Event]) -> bool:
        """Add the events, and say whether they changed the result."""
        if not events:
            return False
        if self.tournament and before.fixture and before.fixture.status == "scheduled":
            self.tournament.decide(BeginFixture(before.id))
            self.tournament.open(self._stream)
        self._stream.add(sliced(events))
        return self._stream.state.match.revision != before.match.revision

    def _conclude(self, reason: TextRef | None, correction: Correction, *, by_play: bool) -> None:
        self._unit.urgent = True
        if self.tournament:
            match, outcome = self._stream.snapshot.stream, self._stream.state.match.outcome
            consent = correction.void, correction.keep_draw
            self.tournament.decide(ConcludeFixture(match, outcome, reason, *consent, by_play))
