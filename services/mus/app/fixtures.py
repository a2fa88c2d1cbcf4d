"""A tournament's matches: who meets whom, where and when."""

from collections.abc import Sequence

import msgspec

from mus.app.access import require_organiser
from mus.app.call import Call
from mus.app.change import Change
from mus.app.drafting import TournamentDraft, organise
from mus.app.finding import names_in
from mus.app.ids import is_tournament, match_scope
from mus.app.matches import answer_with_match
from mus.app.paging import Page, paged
from mus.app.service import Service
from mus.app.tournaments import readable_tournament
from mus.rules.refusal import Conflict
from mus.rules.text import Json
from mus.tournament.commands import PlaceFixture
from mus.tournament.state import Fixture, Tournament
from mus.tournament.view import fixture_view

_LIVE = ("status", "games", "vacas", "finished_vacas", "winner")


def list_fixtures(
    call: Call,
    tournament_id: str,
    page: Page,
    *,
    status: str | None = None,
    pair: str | None = None,
    at: int | None = None,
) -> Json:
    service, tournament = call.service, readable_tournament(call, tournament_id, at)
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


def place_fixture(call: Call, match_id: str, body: Json) -> Json:
    """Move a match to a table, or give it a date."""
    scope = match_scope(match_id)
    require_organiser(call, scope)
    if not is_tournament(scope):
        raise Conflict("friendly", "a friendly has no table or date")

    def work(_: Change, draft: TournamentDraft) -> None:
        draft.decide(PlaceFixture(match_id, **body))
        draft.match_streams([match_id])

    return answer_with_match(call, organise(call, scope, work), match_id)
