"""A tournament's matches: who meets whom, where and when."""

from collections.abc import Sequence

import msgspec

from mus.app.access.organising import organise
from mus.app.access.roles import require_organiser
from mus.app.core.context import RequestContext
from mus.app.core.ids import is_friendly, match_scope
from mus.app.core.lookup import names_in
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.queries import ServedMatch, committed_match
from mus.app.tournaments.queries import readable_tournament
from mus.rules.refusal import Conflict
from mus.rules.text import Json
from mus.tournament.commands import PlaceFixture
from mus.tournament.state import Fixture, Tournament
from mus.tournament.views import fixture_view

_LIVE = ("status", "games", "vacas", "finished_vacas", "winner")


def list_fixtures(
    context: RequestContext,
    tournament_id: str,
    page: Page,
    *,
    status: str | None = None,
    pair: str | None = None,
    at: int | None = None,
) -> Listing[Json]:
    service, tournament = context.service, readable_tournament(context, tournament_id, at)
    read = names_in(service, tournament)
    live = {} if at else live_states(service, tournament)

    def wanted(fixture: Fixture) -> bool:
        shown = live[fixture.id]["status"] if fixture.id in live else fixture.status
        return status in (None, shown) and (pair is None or pair in fixture.pairs)

    def show(fixtures: Sequence[Fixture]) -> list[Json]:
        return [
            fixture_view(tournament, fixture, read)
            | {key: value for key, value in live.get(fixture.id, {}).items() if key in _LIVE}
            for fixture in fixtures
        ]

    return paged(tournament.fixtures.values(), page, show, wanted)


def live_states(service: Service, tournament: Tournament) -> dict[str, Json]:
    """The matches in play, as the workers last rebuilt them for a bystander."""
    playing = [f.id for f in tournament.fixtures.values() if f.status == "playing"]
    stored = service.read_models.match_states(playing)
    return {match: msgspec.json.decode(body) for match, body in stored.items()}


def place_fixture(context: RequestContext, match_id: str, body: Json) -> ServedMatch:
    """Move a match to a table, or give it a date."""
    scope = match_scope(match_id)
    require_organiser(context, scope)
    if is_friendly(scope):
        raise Conflict("friendly", "a friendly has no table or date")

    def work(_: UnitOfWork, writer: TournamentWriter) -> None:
        writer.decide(PlaceFixture(match_id, **body))
        writer.match_streams([match_id])

    return committed_match(context, organise(context, scope, work), match_id)
