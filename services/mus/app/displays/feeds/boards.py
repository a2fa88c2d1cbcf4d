"""A board is a match as a bystander sees it, whoever asks, with its sides' names and a title."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from mus.analysis.chance.match import Chance
from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch, names_at, names_in
from mus.app.core.service import Service
from mus.app.core.slices import sliced
from mus.app.displays.feeds.tables import look_at_table, readable_table
from mus.app.matches.queries import chance_of, readable_match
from mus.app.tournaments.live_scores import listed_chance
from mus.rules.outcome import Score
from mus.rules.ruleset import Ruleset
from mus.rules.state import Status
from mus.rules.terms import SIDES
from mus.rules.views.deal import DealView, LastDealView
from mus.rules.views.match import MatchView, holders, match_view
from mus.rules.views.score import MatchScore, score_of_match, score_of_outcome
from mus.rules.views.viewer import Viewer
from mus.tournament.fixture import Fixture
from mus.tournament.round_clock import RoundClock
from mus.tournament.state import Tournament
from mus.tournament.views.clocks import match_clock
from mus.tournament.views.fixtures import FixtureView, fixture_view

FREE = "free"
"""The status of a table without a match."""

NO_CLUBS: tuple[str | None, ...] = (None, None)


class Board(Struct, frozen=True):
    match: str
    title: str
    """The tournament's name; empty for a friendly."""

    status: Status
    names: tuple[str, ...]
    """Of the pairs, by side."""

    players: tuple[str, ...]
    """Their names, by seat."""

    rules: Ruleset
    score: MatchScore
    fixture: Fixture | None
    mano: int | None = None
    deal: DealView | None = None
    last_deal: LastDealView | None = None
    clock: RoundClock | None = None
    clubs: tuple[str | None, ...] = NO_CLUBS
    chance: Chance | None = None

    @property
    def table(self) -> int | None:
        return self.fixture.table if self.fixture else None

    @property
    def decided(self) -> bool:
        return self.status in ("finished", "settled")

    @property
    def stones(self) -> Score | None:
        """The stones to show; None for a result that was entered without them."""
        known = self.score.unfinished_game or (self.score.finished_games and any(self.score.stones))
        return None if self.decided and not known else self.score.stones


class FreeTable(Struct, frozen=True):
    """What a table's display shows while it has no match."""

    title: str
    table: int


def match_board(context: RequestContext, match_id: str) -> Board:
    return board_of(context.service, readable_match(context, match_id))


def table_board(context: RequestContext, tournament_id: str, table: int) -> Board | FreeTable:
    tournament = readable_table(context, tournament_id, table)
    found = look_at_table(context.service, tournament, table).found
    return board_at_table(context.service, tournament, table, found)


def board_at_table(
    service: Service, tournament: Tournament, table: int, found: FoundMatch | None
) -> Board | FreeTable:
    if found:
        return board_of(service, found)
    return FreeTable(names_in(service, tournament)(tournament.name), table)


def tournament_boards(
    service: Service, tournament: Tournament, limit: int | None = None
) -> Iterator[Board]:
    """The boards of a tournament's matches. Only those in play need their own streams read."""
    playing = service.matches.several(fixture.id for fixture in tournament.playing)
    for fixture in islice(_in_order(tournament), limit):
        if fixture.id in playing:
            yield board_of(service, FoundMatch(playing[fixture.id], tournament))
        else:
            yield _from_fixture(service, tournament, fixture)


def _in_order(tournament: Tournament) -> Iterator[Fixture]:
    """Matches in play, by table; then those to come; then those that are over."""
    yield from sorted(tournament.playing, key=lambda f: (f.table is None, f.table or f.number))
    seated = (tournament.fixtures[match] for _, match in sorted(tournament.hall.seated.items()))
    yield from (fixture for fixture in seated if fixture.status == "scheduled")
    fixtures = tournament.fixtures.values()
    yield from (f for f in sliced(fixtures) if f.status == "scheduled" and not f.table)
    yield from (f for f in sliced(fixtures) if f.over)


def board_of(service: Service, found: FoundMatch) -> Board:
    view = match_view(found.match, Viewer(), names_at(service, found))
    players = _seated(view)
    title, names = "", tuple(" / ".join(players[side::2]) for side in SIDES)
    clubs = NO_CLUBS
    if found.tournament and found.fixture:
        listed = _from_fixture(service, found.tournament, found.fixture)
        title, names, clubs = listed.title, listed.names, listed.clubs
    return Board(
        match=found.id,
        title=title,
        status=found.status,
        names=names,
        players=players,
        rules=view.rules,
        score=score_of_match(found.match),
        fixture=found.fixture,
        mano=view.mano,
        deal=view.deal,
        last_deal=view.last_deal,
        clock=None if found.match.over else found.clock,
        clubs=clubs,
        chance=chance_of(found),
    )


def _from_fixture(service: Service, tournament: Tournament, fixture: Fixture) -> Board:
    read = names_in(service, tournament)
    listed = fixture_view(tournament, fixture, read)
    clubs = (tournament.pairs[pair].club for pair in fixture.pairs)
    return Board(
        match=fixture.id,
        title=read(tournament.name),
        status=fixture.status,
        names=listed.names,
        players=_seated(listed),
        rules=fixture.rules,
        score=score_of_outcome(fixture.outcome or fixture.provisional, fixture.rules),
        fixture=fixture,
        clock=match_clock(tournament, fixture),
        clubs=tuple(read(club) if club else None for club in clubs),
        chance=listed_chance(listed),
    )


def _seated(match: MatchView | FixtureView) -> tuple[str, ...]:
    """The name in each seat, after any substitutions."""
    return tuple(
        holders(player.id, player.name, match.substitutions)[-1] for player in match.players
    )
