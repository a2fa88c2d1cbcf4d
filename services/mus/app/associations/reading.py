"""What a caller may see of an association, and its list of tournaments."""

from collections.abc import Sequence
from typing import TypeVar

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.paging import Listing, Page
from mus.association.facts import TournamentFacts
from mus.store.careers import Careers

T = TypeVar("T")


def careers_for(context: RequestContext, association: str) -> Careers:
    """Only the secretary and the admin see what private tournaments add."""
    public = not roles.administers(context.grant, association)
    found = find_association(context.service, association)
    return Careers(context.service.database, found.stream, public=public)


def list_held(context: RequestContext, association: str, page: Page) -> Listing[TournamentFacts]:
    """List an association's tournaments, newest first."""
    found = careers_for(context, association).tournaments(page.cursor or 0, page.limit + 1)
    return cut(found, page)


def cut(found: Sequence[T], page: Page) -> Listing[T]:
    """Make a page of items that were fetched from its cursor on, with one to spare."""
    following = str((page.cursor or 0) + page.limit) if len(found) > page.limit else None
    return Listing(list(found[: page.limit]), following)
