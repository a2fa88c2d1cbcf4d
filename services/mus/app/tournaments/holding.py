"""Put a tournament in an association, and show which association and people it has."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from mus.app.access import roles
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.ids import association_scope
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.association.commands import ReleaseTournament, TakeIn
from mus.tournament.views.overview import TournamentView
from mus.tournament.views.pairs import NamedPlayer, PairView

P = TypeVar("P", bound=PairView)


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
    return [replace(view, association=holders.get(view.id)) for view in views]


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
