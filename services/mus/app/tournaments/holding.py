"""Put a tournament in an association, and show which association and people it has."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from mus.app.access import roles
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.ids import association_scope, scope_of
from mus.app.core.lookup import find_association
from mus.app.core.mirrored import origins_of
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.association.commands import CountTournament, ReleaseTournament, TakeIn
from mus.association.seasons.deciding import no_season_to_weigh_in
from mus.association.seasons.terms import as_number, in_hundredths
from mus.association.state import no_season
from mus.tournament.views.overview import TournamentView
from mus.tournament.views.pairs import NamedPlayer, PairView

P = TypeVar("P", bound=PairView)


def set_holding(
    unit: UnitOfWork,
    association: str | UnsetType | None,
    season: str | UnsetType | None,
    weight: float | None,
) -> None:
    """Set whichever of these is given. A season brings its association, if there is none yet."""
    if association is UNSET and season is UNSET and weight is None:
        return
    holder = unit.service.holdings.holder(unit.scope)
    if association is UNSET and holder is None and isinstance(season, str):
        association = scope_of(season)
    if association is not UNSET:
        set_association(unit, association)
        holder = association
    if holder and (season is not UNSET or weight):
        _set_season(unit, holder, season, weight)
    elif weight or isinstance(season, str):
        raise no_season_to_weigh_in() if weight else no_season(str(season))


def _set_season(
    unit: UnitOfWork, association: str, season: str | UnsetType | None, weight: float | None
) -> None:
    roles.require_secretary(unit.context, association)
    writer = AssociationWriter(unit, association)
    if season is UNSET:
        counting = writer.state.countings.get(unit.scope)
        season = counting.season if counting else None
    writer.decide(CountTournament(unit.scope, season, in_hundredths(weight) if weight else None))


def set_association(unit: UnitOfWork, association: str | None) -> None:
    """Move the unit's tournament to an association, or with None out of its own.

    The caller must be the secretary of each that is concerned. The tournament gets no event.
    """
    holder = unit.service.holdings.holder(unit.scope)
    for each in filter(None, (holder, association)):
        roles.require_secretary(unit.context, association_scope(each))
    if holder and holder != association:
        AssociationWriter(unit, holder).decide(ReleaseTournament(unit.scope))
    if association:
        AssociationWriter(unit, association).decide(TakeIn(unit.scope))


def with_associations(service: Service, views: Sequence[TournamentView]) -> list[TournamentView]:
    holders = service.holdings.holders([view.id for view in views])
    origins = origins_of(service, [view.id for view in views])
    countings = {a: find_association(service, a).now.countings for a in set(holders.values())}

    def held(view: TournamentView) -> TournamentView:
        holder = holders.get(view.id)
        if counting := countings[holder].get(view.id) if holder else None:
            view = replace(view, season=counting.season, weight=as_number(counting.weight))
        return replace(view, association=holder, mirror=origins.get(view.id))

    return list(map(held, views))


def with_people(service: Service, tournament: str, pairs: Sequence[P]) -> list[P]:
    """Give each player's person, if the tournament has an association."""
    if service.holdings.holder(tournament) is None:
        return list(pairs)
    named = (each for it in pairs for each in (*it.players, *it.former_players, it.reserve))
    people = service.people.of_players([player.id for player in named if player])

    def linked(player: NamedPlayer) -> NamedPlayer:
        return replace(player, person=people.get(player.id))

    return [
        replace(
            pair,
            players=tuple(map(linked, pair.players)),
            former_players=tuple(map(linked, pair.former_players)),
            reserve=pair.reserve and linked(pair.reserve),
        )
        for pair in pairs
    ]
