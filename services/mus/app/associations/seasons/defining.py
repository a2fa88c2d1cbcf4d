"""Define seasons, and choose their tournaments."""

from datetime import date

from msgspec import UNSET, Struct, UnsetType

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.association.commands import CountTournament, DefineSeason, RemoveSeason
from mus.association.seasons.terms import Season, as_number, in_hundredths
from mus.association.state import Association


class NewSeason(Struct, frozen=True):
    name: str
    points: tuple[int, ...]
    best: int | None = None


class SeasonChange(Struct, frozen=True):
    name: str | None = None
    points: tuple[int, ...] | None = None
    best: int | UnsetType | None = UNSET


class Weighing(Struct, frozen=True):
    weight: float | None = None


class SeasonView(Struct, frozen=True):
    id: str
    name: str
    points: tuple[int, ...]
    best: int | None


class SeasonTournament(Struct, frozen=True):
    id: str
    name: str
    day: date
    private: bool
    finished: bool
    verified: bool
    weight: float


def create_season(context: RequestContext, association: str, new: NewSeason) -> SeasonView:
    def work(unit: UnitOfWork, writer: AssociationWriter) -> str:
        writer.decide(DefineSeason(None, unit.text(new.name), new.points, new.best))
        return list(writer.state.seasons)[-1]

    done = administer(context, association, work)
    return _shown(context, done.association, done.result)


def amend_season(
    context: RequestContext, association: str, season: str, change: SeasonChange
) -> SeasonView:
    def work(unit: UnitOfWork, writer: AssociationWriter) -> None:
        was = writer.state.season(season)
        name = unit.optional_text(change.name) or was.name
        best = was.best if change.best is UNSET else change.best
        writer.decide(DefineSeason(season, name, change.points or was.points, best))

    return _shown(context, administer(context, association, work).association, season)


def remove_season(context: RequestContext, association: str, season: str) -> Listing[SeasonView]:
    """Its tournaments stay, and count towards none. Give the seasons that are left."""

    def work(_: UnitOfWork, writer: AssociationWriter) -> None:
        writer.decide(RemoveSeason(season))

    return _listed(context, administer(context, association, work).association, Page())


def count_tournament(
    context: RequestContext, association: str, season: str, tournament: str, weighing: Weighing
) -> SeasonView:
    """Have a tournament count towards this season, and no other."""

    def work(_: UnitOfWork, writer: AssociationWriter) -> None:
        weight = in_hundredths(weighing.weight) if weighing.weight else None
        writer.decide(CountTournament(tournament, writer.state.season(season).id, weight))

    return _shown(context, administer(context, association, work).association, season)


def discount_tournament(
    context: RequestContext, association: str, season: str, tournament: str
) -> SeasonView:
    def work(_: UnitOfWork, writer: AssociationWriter) -> None:
        if tournament in writer.state.weights_in(writer.state.season(season).id):
            writer.decide(CountTournament(tournament, None))

    return _shown(context, administer(context, association, work).association, season)


def get_season(context: RequestContext, association: str, season: str) -> SeasonView:
    return _shown(context, public_state(context, association), season)


def _shown(context: RequestContext, state: Association, season: str) -> SeasonView:
    return season_view(context.service, state, state.season(season))


def list_seasons(context: RequestContext, association: str, page: Page) -> Listing[SeasonView]:
    """List seasons, newest first."""
    return _listed(context, public_state(context, association), page)


def _listed(context: RequestContext, state: Association, page: Page) -> Listing[SeasonView]:
    newest = list(state.seasons.values())[::-1]
    return paged(newest, page, lambda some: [season_view(context.service, state, s) for s in some])


def list_season_tournaments(
    context: RequestContext, association: str, season: str, page: Page
) -> Listing[SeasonTournament]:
    """List a season's tournaments by date. Only the secretary sees private ones."""
    state = public_state(context, association)
    weights = state.weights_in(state.season(season).id)
    sees_all = roles.administers(context.grant, association)
    listed = [
        SeasonTournament(
            it.id, it.name, it.day, it.private, it.finished, it.verified, as_number(weights[it.id])
        )
        for it in context.service.seasons.tournaments(weights).values()
        if sees_all or not it.private
    ]
    return paged(sorted(listed, key=lambda it: (it.day, it.name, it.id)), page, list)


def public_state(context: RequestContext, association: str) -> Association:
    roles.check_token(context)
    return find_association(context.service, association).now


def season_view(service: Service, state: Association, season: Season) -> SeasonView:
    name = service.text_cache.reader(state.id)(season.name)
    return SeasonView(season.id, name, season.points, season.best)


def season_of(service: Service, tournament: str) -> SeasonView | None:
    """The season that a tournament counts towards. No access is checked."""
    if (holder := service.holdings.holder(tournament)) is None:
        return None
    state = find_association(service, holder).now
    counting = state.countings.get(tournament)
    return season_view(service, state, state.season(counting.season)) if counting else None
