"""Find a tournament, a match or an association as it stands now. No access is checked here."""

from dataclasses import dataclass

from mus.app.core.ids import (
    association_scope,
    is_friendly,
    match_scope,
    no_association,
    no_match,
    no_tournament,
    scope_of,
    tournament_scope,
)
from mus.app.core.mirrored import is_mirror
from mus.app.core.repository import Snapshot
from mus.app.core.service import Service
from mus.app.core.stored_match import StoredMatch
from mus.association.state import Association
from mus.rules.events import MatchOpened
from mus.rules.match import evolve, match_opened
from mus.rules.state import Match, Status
from mus.rules.text import Reader
from mus.tournament.fixture import Fixture
from mus.tournament.round_clock import RoundClock
from mus.tournament.state import Tournament


@dataclass(frozen=True, slots=True)
class FoundMatch:
    """A match's own stream, and what its tournament knows of it. A friendly has no tournament."""

    snapshot: Snapshot[StoredMatch]
    tournament: Tournament | None

    @property
    def id(self) -> str:
        return self.snapshot.stream

    @property
    def scope(self) -> str:
        return scope_of(self.id)

    @property
    def fixture(self) -> Fixture | None:
        return self.tournament.fixtures[self.id] if self.tournament else None

    @property
    def clock(self) -> RoundClock | None:
        """The clock that it goes by, also once the match is over."""
        state = self.tournament
        return state.clocks.get(state.clock_key(state.fixtures[self.id])) if state else None

    @property
    def private(self) -> bool:
        return self.tournament is not None and self.tournament.private

    @property
    def stored(self) -> StoredMatch:
        """The stream's state, or the one that it would open with: a first write opens it."""
        if self.snapshot.state is not None:
            return self.snapshot.state
        assert self.tournament is not None
        return StoredMatch(evolve(None, opening(self.tournament, self.id)))

    @property
    def match(self) -> Match:
        return self.stored.match

    @property
    def status(self) -> Status:
        match, fixture = self.match, self.fixture
        if fixture and match.status == "finished" and fixture.settled_revision == match.revision:
            return "settled"
        if fixture and fixture.status == "playing" and self.snapshot.state is None:
            return "playing"  # A mirror has not been sent its events yet.
        return match.status

    @property
    def opened(self) -> bool:
        """Whether its whole history may be seen."""
        return self.status in ("settled", "void")


def opening(tournament: Tournament, match_id: str) -> MatchOpened:
    fixture = tournament.fixtures[match_id]
    return match_opened(fixture.rules, tournament.lineup(fixture), tournament.id, fixture.pairs)


def find_tournament(service: Service, tournament_id: str) -> Snapshot[Tournament]:
    snapshot = service.tournaments.current(tournament_scope(tournament_id))
    if snapshot.state is None:
        raise no_tournament(tournament_id)
    return snapshot


def find_association(service: Service, association_id: str) -> Snapshot[Association]:
    snapshot = service.associations.current(association_scope(association_id))
    if snapshot.state is None:
        raise no_association(association_id)
    return snapshot


def find_match(service: Service, match_id: str) -> FoundMatch:
    return locate_match(service, match_id)[0]


def find_scope(service: Service, scope: str) -> Tournament | FoundMatch:
    """Find the tournament or the friendly that a scope is."""
    if is_friendly(scope):
        return find_match(service, scope)
    return find_tournament(service, scope).now


def locate_match(service: Service, match_id: str) -> tuple[FoundMatch, Snapshot[Tournament]]:
    """Find a match and its tournament in one round trip, and so as of one moment."""
    scope = match_scope(match_id)
    match, around = service.matches.known(match_id), service.tournaments.known(scope)
    tails = service.events.tails({scope: around.version, match_id: match.version})
    match = service.matches.catch_up(match, tails[match_id])
    if scope != match_id:
        around = service.tournaments.catch_up(around, tails[scope])
    if match.state is None and not (around.state and match_id in around.state.fixtures):
        raise no_match(match_id)
    if _is_withheld(service, around.state, match_id):
        match = Snapshot(match_id)
    return FoundMatch(match, around.state), around


def _is_withheld(service: Service, tournament: Tournament | None, match_id: str) -> bool:
    """A mirror hears of a reopening only from the tournament, and holds the old result still."""
    fixture = tournament.fixtures.get(match_id) if tournament else None
    is_open = fixture is not None and fixture.status in ("scheduled", "playing")
    return is_open and is_mirror(service, match_id)


def recall_match(service: Service, match_id: str) -> tuple[FoundMatch, Snapshot[Tournament]]:
    """As `locate_match`, but from the cache if both are there, however old."""
    scope = match_scope(match_id)
    match, around = service.matches.known(match_id), service.tournaments.known(scope)
    if match.state and (scope == match_id or (around.state and match_id in around.state.fixtures)):
        return FoundMatch(match, around.state), around
    return locate_match(service, match_id)


def names_in(service: Service, tournament: Tournament) -> Reader:
    return service.text_cache.reader(tournament.id)


def names_at_hand(service: Service, tournament: Tournament) -> Reader:
    """Give a reader of the names of the tournament, its stages and pairs. It needs no database."""
    read, pairs = names_in(service, tournament), tournament.pairs.values()
    refs = [tournament.name, *(pair.name for pair in pairs if pair.name)]
    refs += (stage.name for stage in tournament.stages if stage.name)
    refs += (player.name for pair in pairs for player in pair.players)
    return {ref: read(ref) for ref in refs}.__getitem__


def names_at(service: Service, found: FoundMatch) -> Reader:
    """Give the reader of a match's texts, in which a name mended since it began is mended too."""
    tournament, match = found.tournament, found.match
    if tournament is None or match.pairs is None:
        return service.text_cache.reader(found.id)
    pairs = [tournament.pairs[pair] for pair in match.pairs]
    spelt_now = {p.id: p.name for pair in pairs for p in (*pair.players, *pair.former_players)}
    players = (*match.players, *(relief.substitute for relief in match.reliefs))
    mended = {player.name: spelt_now[player.id] for player in players}
    read = names_in(service, tournament)
    return lambda ref: read(mended.get(ref, ref))
