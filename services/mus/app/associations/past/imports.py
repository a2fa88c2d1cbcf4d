"""List an association's imports, and take one back."""

from msgspec import Struct

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.slices import in_thread, sliced
from mus.app.core.texts import read_texts
from mus.app.core.unit_of_work import UnitOfWork
from mus.association.commands import NoteErasedTexts, TakeBackImport
from mus.association.past import PastImport, PastYears

NAMED = 3


class ImportView(Struct, frozen=True):
    number: int
    at: str
    results: int
    tournaments: int
    names: list[str]
    """Of its first few tournaments, to know it by. Empty once it is taken back."""

    taken_back: bool


def list_imports(context: RequestContext, association: str, page: Page) -> Listing[ImportView]:
    """List the imports, newest first."""
    roles.require_secretary(context, association)
    past = find_association(context.service, association).now.past
    return paged(past.imports[::-1], page, lambda found: [_view(context, past, it) for it in found])


def has_imported(context: RequestContext, association: str) -> bool:
    """Whether any of its results are imported ones. Those are public, so anyone may ask."""
    return bool(find_association(context.service, association).now.past.tournaments)


def take_back(context: RequestContext, association: str, number: int) -> ImportView:
    """Remove an import's results, and erase the names that no other import's results need."""

    def work(unit: UnitOfWork, writer: AssociationWriter) -> None:
        before = writer.state.past
        in_thread(lambda: writer.decide(TakeBackImport(number)))
        if refs := tuple(sliced(before.texts_not_in(writer.state.past))):
            writer.decide(NoteErasedTexts(refs))
            unit.also_store(lambda: unit.service.texts.erase(refs))

    done = administer(context, association, work)
    context.service.shared_work.drop_files()
    past = done.association.past
    return _view(context, past, past.numbered(number))


def _view(context: RequestContext, past: PastYears, it: PastImport) -> ImportView:
    first = () if it.taken_back else it.tournaments[:NAMED]
    names = read_texts(context.service.texts, [past.tournaments[key].name for key in first])
    return ImportView(
        it.number, it.at, it.results, len(it.tournaments), list(names.values()), it.taken_back
    )
