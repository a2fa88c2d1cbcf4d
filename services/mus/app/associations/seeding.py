"""Seed a tournament's pairs by what its association knows of their people."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from msgspec import Struct

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.associations.seasons.rankings import season_points, season_to_seed_by
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_tournament
from mus.app.core.paging import Listing
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.projections.freshness import wait_until_fresh
from mus.app.tournaments.pairs import show_pairs
from mus.association.ratings.scale import AVERAGE, rating_of
from mus.rules.refusal import Conflict, Unavailable
from mus.tournament.commands import Amend, AmendPair
from mus.tournament.state import Tournament
from mus.tournament.views.pairs import PairView

Measure = Callable[[Service, str, Collection[str]], Mapping[str, float]]
"""Gives a figure for people of this tournament. More is better, and anyone left out has 0."""


class SeedingBasis(Struct, frozen=True):
    by: str


def _ratings(service: Service, _: str, people: Collection[str]) -> dict[str, float]:
    rated = service.ratings.of_people(people)
    return {person: rating_of(each.skill.mean) - AVERAGE for person, each in rated.items()}


def _points(service: Service, tournament: str, people: Collection[str]) -> dict[str, float]:
    if (season := season_to_seed_by(service, tournament)) is None:
        raise Conflict("no_season", "this association has no season to seed by")
    return season_points(service, season, people)


MEASURES: dict[str, Measure] = {"rating": _ratings, "season": _points}
"""By the names that `SeedingSchema` allows."""


def bases_on_offer(service: Service, tournament: Tournament) -> list[str]:
    """What the desk may offer to seed by. A club's first evening has nothing."""
    association = tournament.status == "open" and service.holdings.holder(tournament.id)
    if not association:
        return []
    known = {
        "rating": service.ratings.any_in(association),
        "season": season_to_seed_by(service, tournament.id),
    }
    return [basis for basis, has_figures in known.items() if has_figures]


def seed_pairs(
    context: RequestContext, tournament_id: str, basis: SeedingBasis
) -> Listing[PairView]:
    """Number the pairs from the strongest, and list them so. A random draw becomes protected."""

    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        state = writer.state
        if state.status != "open":
            raise Conflict("already_started", "the tournament has already started")
        order = _strongest_first(unit.service, state, MEASURES[basis.by])
        seeds = {pair: seed for seed, pair in enumerate(order, 1)}
        for pair in state.listed_pairs:
            if pair.seed != seeds.get(pair.id):
                writer.decide(AmendPair(pair.id, seed=seeds.get(pair.id)))
        if state.draw == "random":
            writer.decide(Amend(draw="protected"))

    roles.require_organiser(context, tournament_id)
    _catch_up(context.service, find_tournament(context.service, tournament_id).now.id)
    tournament = organise(context, tournament_id, work).tournament
    seeded = sorted((pair.seed, pair.id) for pair in tournament.listed_pairs if pair.seed)
    return Listing(show_pairs(context, tournament, [pair for _, pair in seeded]))


def _catch_up(service: Service, tournament: str) -> None:
    """Wait for the latest entries to be linked, and as far as may be for the latest figures."""
    if association := service.holdings.holder(tournament):
        wait_until_fresh(service, tournament)
        with suppress(Unavailable):
            wait_until_fresh(service, association)


def _strongest_first(service: Service, state: Tournament, measure: Measure) -> list[str]:
    """The pairs that will be drawn, by the sum of their two figures and then by entry."""
    if service.holdings.holder(state.id) is None:
        raise Conflict("no_association", "this tournament belongs to no association")
    pairs = {it.id: it.known_players for it in state.listed_pairs if not it.withdrawn}
    people = service.people.of_players([player.id for two in pairs.values() for player in two])
    figures = measure(service, state.id, set(people.values()))
    if not figures:
        raise Conflict("nothing_to_seed_by", "none of these players has a result to be seeded by")
    of_player = {player: figures.get(person, 0) for player, person in people.items()}
    return sorted(pairs, key=lambda pair: -sum(of_player.get(it.id, 0) for it in pairs[pair]))
