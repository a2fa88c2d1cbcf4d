"""List a tournament's matches."""

from collections.abc import Sequence

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.slices import sliced
from mus.app.tournaments.live_scores import scores_in_play, with_live_score
from mus.app.tournaments.queries import readable_tournament
from mus.tournament.fixture import Fixture
from mus.tournament.views import fixture_view
from mus.tournament.views.fixtures import FixtureView


class FixtureFilter(Page, frozen=True):
    """A page of the matches that have all that is given here, as of the `seq` in `at`."""

    status: str | None = None
    pair: str | None = None
    at: int | None = None
    stage: int | None = None
    round: int | None = None
    table: int | None = None


def list_fixtures(
    context: RequestContext, tournament_id: str, query: FixtureFilter
) -> Listing[FixtureView]:
    service, tournament = context.service, readable_tournament(context, tournament_id, query.at)
    read = names_in(service, tournament)
    live = {} if query.at else scores_in_play(service, tournament)

    def wanted(fixture: Fixture) -> bool:
        shown = live[fixture.id].status if fixture.id in live else fixture.status
        return (
            tournament.is_listed(fixture)
            and query.status in (None, shown)
            and query.pair in (None, *fixture.pairs)
            and query.stage in (None, fixture.stage)
            and query.round in (None, fixture.round)
            and query.table in (None, fixture.listed_table)
        )

    def show(fixtures: Sequence[Fixture]) -> list[FixtureView]:
        views = (fixture_view(tournament, fixture, read) for fixture in sliced(fixtures))
        return [with_live_score(view, live.get(view.id)) for view in views]

    return paged(tournament.fixtures.values(), query, show, wanted)
