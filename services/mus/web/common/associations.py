"""Where a tournament's pages meet its association."""

from mus.app.access import roles
from mus.app.associations import founding
from mus.app.associations.founding import AssociationView
from mus.app.associations.seasons.defining import SeasonView, list_seasons, season_of
from mus.app.core.paging import Listing, Page
from mus.http.requests import current_service
from mus.tournament.views.pairs import PairView
from mus.web.common import keyring

MOST = 1000
SEASONS_OFFERED = 10
ON_THE_FRONT_PAGE = 4


def holder_of(tournament_id: str) -> AssociationView | None:
    holder = current_service().holdings.holder(tournament_id)
    return founding.get_association(keyring.reader(), holder) if holder else None


def season_around(tournament_id: str) -> SeasonView | None:
    return season_of(current_service(), tournament_id)


def seasons_on_offer(own: list[AssociationView]) -> list[tuple[str, str]]:
    """The ids and names of these associations' latest seasons."""
    return [
        (season.id, f"{each.name} · {season.name}" if own[1:] else season.name)
        for each in own
        for season in list_seasons(keyring.reader(), each.id, Page(SEASONS_OFFERED)).items
    ]


def asking_about(tournament_id: str) -> str | None:
    """The association that has questions for this browser about the tournament's players."""
    service = current_service()
    holder = service.holdings.holder(tournament_id)
    if holder is None or not keyring.administers(holder):
        return None
    is_judged = not service.association_jobs.of(holder, "linking")
    return holder if is_judged and service.people.has_unlinked(tournament_id) else None


def administered() -> list[AssociationView]:
    """The associations that this browser is secretary of; for the admin, all."""
    context = keyring.reader()
    if roles.administers(context.grant, ""):
        return founding.list_associations(context, Page(MOST)).items
    held = (grant for _, grant in keyring.held_anywhere() if grant.role == "secretary")
    return [founding.get_association(context, a) for a in {it.scope: None for it in held} if a]


def newest() -> Listing[AssociationView]:
    return founding.list_associations(keyring.reader(), Page(ON_THE_FRONT_PAGE))


def pages_of(tournament_id: str, pair: PairView) -> list[tuple[str, str]]:
    """The name and the address of each of a pair's players who has a page for this reader."""
    service = current_service()
    if (holder := service.holdings.holder(tournament_id)) is None:
        return []
    players = (*pair.players, *pair.former_players)
    people = service.people.of_players([player.id for player in players])
    seen = service.people.names(set(people.values()), public=not keyring.administers(holder))
    return [
        (player.name, f"/a/{holder}/people/{people[player.id]}")
        for player in players
        if people.get(player.id) in seen
    ]
