"""The style of a tournament's players, from the stored analyses of its settled matches."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict

from mus.analysis.style import Habits, LuckTotal, StyleCounts, habits_of, habits_of_all, luck_of
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_tournament, names_in
from mus.app.core.paging import Page, paged
from mus.app.core.service import Service
from mus.app.core.slices import sliced
from mus.app.core.texts import ERASED
from mus.app.projections.freshness import wait_until_analysed
from mus.app.tournaments.queries import readable_tournament
from mus.tournament.state import Tournament


class PlayerStyle(Habits, frozen=True):
    luck: LuckTotal | None
    player: str
    name: str
    pair: str


class TournamentStyle(Struct, frozen=True):
    overall: Habits
    """Of all its players together, so a deal counts once for each of its four."""

    items: list[PlayerStyle]
    next: str | None


def get_style(context: RequestContext, tournament: str, page: Page) -> TournamentStyle:
    """List those who have played a recorded deal, in order of entry."""
    service, scope = context.service, readable_tournament(context, tournament).id
    if context.fresh:
        wait_until_analysed(service, [scope])
    whole = service.shared_work.result(f"{scope}/style", None, partial(_whole, service, scope))
    listed = paged(whole.items, page, list)
    return TournamentStyle(whole.overall, listed.items, listed.next)


def _whole(service: Service, scope: str) -> TournamentStyle:
    counts = service.styles.by_player(scope)
    overall = habits_of_all(sum(sliced(counts.values()), StyleCounts()))
    players = _players(service, find_tournament(service, scope).now, counts)
    return TournamentStyle(overall, list(players), None)


def _players(
    service: Service, state: Tournament, counts: Mapping[str, StyleCounts]
) -> Iterator[PlayerStyle]:
    read = names_in(service, state)
    for pair in sliced(state.pairs.values()):
        for player in {it.id: it for it in (*pair.former_players, *pair.known_players)}.values():
            if (own := counts.get(player.id)) and (name := read(player.name)) != ERASED:
                habits = asdict(habits_of(own))
                yield PlayerStyle(
                    **habits, luck=luck_of(own), player=player.id, name=name, pair=pair.id
                )
