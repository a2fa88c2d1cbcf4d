"""Running the two deciders inside a change, and keeping their streams in step."""

from collections.abc import Callable, Sequence

from mus.app.access import require_organiser
from mus.app.call import Call
from mus.app.change import Answer, Change, Draft, perform
from mus.app.finding import FoundMatch, find_tournament, locate_match, opening, recall_match
from mus.app.folding import Folded
from mus.app.ids import tournament_scope
from mus.app.play import Play
from mus.rules import commands as match_commands
from mus.rules import events as match_events
from mus.rules import match as match_decider
from mus.tournament import tournament as tournament_decider
from mus.tournament.commands import BeginFixture, Command
from mus.tournament.events import Event, FixtureForfeited, FixtureVoided, PlayerReplaced
from mus.tournament.state import Tournament

MatchStream = Draft[Play, match_events.Event]


class TournamentDraft:
    """Decide only under the scope's lock."""

    def __init__(self, change: Change, folded: Folded[Tournament]) -> None:
        self._change = change
        self._draft = change.draft(change.service.tournaments, folded)

    @property
    def state(self) -> Tournament:
        return self._draft.state

    def decide(self, command: Command) -> Sequence[Event]:
        events = tournament_decider.decide(self._draft.folded.state, command)
        self._draft.add(events)
        self._mirror(events)
        self._seat_substitutes(events)
        return events

    def match_streams(self, match_ids: Sequence[str]) -> dict[str, MatchStream]:
        change, matches = self._change, self._change.service.matches
        if unread := [match for match in match_ids if match not in change.drafts]:
            for folded in matches.several(unread).values():
                change.draft(matches, folded)
        return {match: change.drafts[match] for match in match_ids}

    def open(self, stream: MatchStream) -> None:
        if stream.folded.version == 0:
            stream.add([opening(self.state, stream.folded.stream)])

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


def organise(
    call: Call, tournament_id: str, work: Callable[[Change, TournamentDraft], object]
) -> Answer:
    """Run one of the organiser's changes to a tournament."""

    def locked(change: Change) -> None:
        require_organiser(call, tournament_id)
        change.lock()
        work(change, TournamentDraft(change, find_tournament(call.service, tournament_id)))

    return perform(call, tournament_scope(tournament_id), locked)


def _as_command(order: FixtureVoided | FixtureForfeited) -> match_commands.Command:
    if isinstance(order, FixtureVoided):
        return match_commands.Void(order.reason)
    return match_commands.EnterResult(order.outcome)


class MatchDraft:
    """A match that is being changed. Without `lock`, only plain moves may be made."""

    def __init__(self, change: Change, match_id: str, *, lock: bool) -> None:
        if lock:
            change.lock()
        locate = recall_match if change.from_memory else locate_match
        found, around = locate(change.service, match_id)
        self._stream = change.draft(change.service.matches, found.folded)
        self.tournament = TournamentDraft(change, around) if found.tournament else None

    @property
    def found(self) -> FoundMatch:
        return FoundMatch(self._stream.folded, self.tournament.state if self.tournament else None)

    def decide(self, command: match_commands.Command) -> None:
        self.add(match_decider.decide(self.found.match, command))

    def add(self, events: Sequence[match_events.Event]) -> None:
        if events and self.tournament and self._stream.folded.version == 0:
            self.tournament.decide(BeginFixture(self.found.id))
            self.tournament.open(self._stream)
        self._stream.add(events)
