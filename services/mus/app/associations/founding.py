"""Found, rename, read and list associations."""

from msgspec import Struct

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import ASSOCIATION_PREFIX, TOURNAMENT_PREFIX, new_id
from mus.app.core.lookup import find_association
from mus.app.core.paging import Listing, Page
from mus.app.core.texts import read_texts
from mus.app.core.unit_of_work import UnitOfWork
from mus.association.commands import FoundAssociation, RenameAssociation, TakeIn
from mus.association.state import Association
from mus.store.database import Lock


class AssociationName(Struct, frozen=True):
    name: str


class NewAssociation(AssociationName, frozen=True):
    take_in: bool = False
    """Whether it takes in every tournament that has no association."""


class AssociationView(Struct, frozen=True):
    id: str
    name: str


class CreatedAssociation(AssociationView, frozen=True):
    secretary_token: str


def create_association(context: RequestContext, new: NewAssociation) -> CreatedAssociation:
    def work(unit: UnitOfWork) -> str:
        roles.require_admin(context)
        writer = AssociationWriter(unit, unit.scope, new=True)
        writer.decide(FoundAssociation(unit.scope, unit.text(new.name)))
        if new.take_in:
            _take_in_the_unheld(unit, writer)
        return unit.grant("secretary")

    committed = perform(context, new_id(ASSOCIATION_PREFIX), work)
    view = _view(context, committed.association)
    return CreatedAssociation(view.id, view.name, context.service.keys.token(committed.result))


def _take_in_the_unheld(unit: UnitOfWork, writer: AssociationWriter) -> None:
    holdings = unit.service.holdings
    for tournament in holdings.unheld(TOURNAMENT_PREFIX):
        unit.service.database.lock(Lock.WRITING, tournament)
        if holdings.holder(tournament) is None:
            writer.decide(TakeIn(tournament))


def rename_association(
    context: RequestContext, association: str, change: AssociationName
) -> AssociationView:
    def work(unit: UnitOfWork, writer: AssociationWriter) -> None:
        writer.decide(RenameAssociation(unit.text(change.name)))

    return _view(context, administer(context, association, work).association)


def get_association(context: RequestContext, association: str) -> AssociationView:
    roles.check_token(context)
    return _view(context, find_association(context.service, association).now)


def _view(context: RequestContext, state: Association) -> AssociationView:
    return AssociationView(state.id, read_texts(context.service.texts, [state.name])[state.name])


def list_associations(context: RequestContext, page: Page) -> Listing[AssociationView]:
    """List associations, newest first."""
    roles.check_token(context)
    found = context.service.streams.newest_scopes(ASSOCIATION_PREFIX, page.cursor, page.limit + 1)
    following = str(found[page.limit - 1].position) if len(found) > page.limit else None
    return Listing([get_association(context, each.id) for each in found[: page.limit]], following)
