"""Load an entry book, and store what was changed in it.

These writes bypass the handler: it would store a hash of each request, and with the server key
from a backup a telephone number could be guessed from that. Each is safe to repeat instead.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from mus.app.core.context import RequestContext
from mus.app.core.ids import tournament_scope
from mus.app.core.lookup import find_tournament
from mus.app.core.mirrored import require_local
from mus.app.core.service import Service
from mus.app.tournaments.signups.book import EntryBook
from mus.store.database import Lock
from mus.store.grants import Grant
from mus.tournament.state import Tournament


def read_book(service: Service, tournament_id: str) -> EntryBook:
    # The rows first, so that the tournament has every pair that they name.
    stored = service.signups.of_scope(tournament_scope(tournament_id))
    return EntryBook(find_tournament(service, tournament_id).now, stored)


@contextmanager
def writing_book(context: RequestContext, tournament_id: str) -> Iterator[EntryBook]:
    """Give the book under its tournament's lock, which decides the race for the last place."""
    service = context.service
    with service.database.transaction():
        service.database.lock(Lock.WRITING, tournament_scope(tournament_id))
        require_local(service, tournament_id)
        with changing_book(service, find_tournament(service, tournament_id).now) as book:
            yield book


@contextmanager
def changing_book(service: Service, tournament: Tournament) -> Iterator[EntryBook]:
    """As `writing_book`, for work that holds the lock already."""
    book = EntryBook(tournament, service.signups.of_scope(tournament.id))
    yield book
    book.move_up()
    _store(service, book)


def store_places(service: Service, tournament: Tournament) -> None:
    """Make lasting the places that new terms give. The lock must be held."""
    _store(service, EntryBook(tournament, service.signups.of_scope(tournament.id)))


def _store(service: Service, book: EntryBook) -> None:
    scope, before, after = book.tournament.id, book.stored, book.signups
    changed = [signup for signup in after.values() if signup != before.get(signup.id)]
    gone = [signup_id for signup_id in before if signup_id not in after]
    if changed:
        service.signups.save(scope, changed, service.clock.now())
    if gone:
        service.signups.delete(gone)
    if new := [Grant(each.id, "signup", scope) for each in changed if each.id not in before]:
        service.grants.add(new, "signup")
    if ended := [*gone, *(each.id for each in changed if each.cancelled)]:
        service.grants.drop_signups(ended)
