"""Delete contacts when they are no longer needed, and the sign-ups of a player who is erased."""

from collections.abc import Collection
from datetime import timedelta

from mus.app.core.lookup import find_tournament
from mus.app.core.service import Service
from mus.app.tournaments.entry_lists.cells import folded
from mus.app.tournaments.signups.keeping import changing_book
from mus.audit.chain import BrokenHistory
from mus.store.database import Lock
from mus.store.signups import BookActivity, Signup
from mus.tournament.state import Tournament

DAYS_AFTER_THE_END = 30
IDLE_DAYS = 180


def delete_old_contacts(service: Service) -> None:
    for book in service.signups.with_contacts():
        if _is_over(service, book):
            with service.database.transaction():
                # Or a write that has read the contacts would store them again.
                service.database.lock(Lock.WRITING, book.scope)
                service.signups.delete_contacts(book.scope)


def _is_over(service: Service, book: BookActivity) -> bool:
    now = service.clock.now()
    if now - book.active_at >= timedelta(days=IDLE_DAYS):
        return True
    if book.finished_at is None or now - book.finished_at < timedelta(days=DAYS_AFTER_THE_END):
        return False
    try:
        return find_tournament(service, book.scope).now.status == "finished"
    except BrokenHistory:  # It must not keep its own contacts, nor those of the books after it.
        return True


def signups_naming(service: Service, scope: str, pair: str, names: Collection[str]) -> list[str]:
    """The ids of a player's sign-ups: that of their pair, and any not entered with their name.

    Any hall has several Jons, so outside their pair only a full name counts.
    """
    spellings = set(map(folded, names))
    full = {name for name in spellings if " " in name}

    def is_theirs(signup: Signup) -> bool:
        people = {folded(name) for name in (*signup.players, signup.reserve) if name}
        if signup.pair == pair:
            return not signup.alone or bool(people & spellings)
        return signup.pair is None and bool(people & full)

    return [signup.id for signup in service.signups.of_scope(scope) if is_theirs(signup)]


def erase_signups(service: Service, tournament: Tournament, ids: Collection[str]) -> None:
    """Remove these from the book. The lock must be held."""
    with changing_book(service, tournament) as book:
        for signup_id in ids:
            book.remove(signup_id)
