"""Sign up: the one write that needs no token."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import GRANT_PREFIX, id_from, new_id
from mus.app.tournaments.entry_lists.cells import without_contacts
from mus.app.tournaments.queries import readable_tournament
from mus.app.tournaments.signups.book import EntryBook
from mus.app.tournaments.signups.keeping import read_book, writing_book
from mus.app.tournaments.signups.terms import why_closed
from mus.app.tournaments.signups.views import BookViews, SignupPlaces, SignupView, places_of
from mus.rules.refusal import Malformed, Refusal
from mus.store.signups import Signup
from mus.tournament.signup import SignupTerms

SHORTEST_KEY = 22
"""Strangers share one space of idempotency keys, and a retry is given the token."""


class NewSignup(Struct, frozen=True):
    players: tuple[str, ...]
    name: str | None = None
    club: str | None = None
    contact: str | None = None
    reserve: str | None = None


class MadeSignup(SignupView, frozen=True):
    token: str


def show_places(context: RequestContext, tournament_id: str) -> SignupPlaces:
    readable_tournament(context, tournament_id)
    return places_of(read_book(context.service, tournament_id), context.service.clock.now())


def signups_among(
    context: RequestContext, tournament_id: str, grant_ids: Collection[str]
) -> list[SignupView]:
    """Show the sign-ups of these grants, whose tokens the caller has been found to hold."""
    book = read_book(context.service, tournament_id)
    views = BookViews(context.service, book)
    return [views.for_holder(each) for each in book.signups.values() if each.id in grant_ids]


def sign_up(
    context: RequestContext, tournament_id: str, given: NewSignup, address: str
) -> MadeSignup:
    """Add a sign-up. The organiser may do so at any time, at any rate, and without a contact."""
    service, tournament = context.service, readable_tournament(context, tournament_id)
    by_organiser = roles.organises(context.grant, tournament_id)
    signup_id, new = _id_for(context, tournament_id), without_stray_contacts(given)
    if not by_organiser:
        new = replace(new, contact=contact_as_asked(tournament.signup, new.contact))
        if service.grants.get(signup_id) is None:
            # Also before the lock, so that a flood of refusals holds up no other write.
            if refusal := why_closed(tournament, service.clock.now()):
                raise refusal
            service.rates.admit_signup(tournament_id, address)
    with writing_book(context, tournament_id) as book:
        if signup_id in book.signups or service.grants.get(signup_id):
            _require_same(book.signups.get(signup_id), new)
        else:
            _add(context, book, signup_id, new)
    shown = BookViews(service, book).for_holder(book[signup_id])
    return MadeSignup(**asdict(shown), token=service.keys.token(signup_id))


def without_stray_contacts(given: NewSignup) -> NewSignup:
    """Drop a telephone number or address typed beside a name, as the name will be public."""
    players = tuple(map(without_contacts, given.players))
    if not all(players):
        raise Refusal("not_a_name", "a player needs a name, not a telephone number or an address")
    name, club, reserve = (
        without_contacts(text or "") or None for text in (given.name, given.club, given.reserve)
    )
    if not (players or name):
        raise Refusal("name_needed", "a pair needs its two players, or else a name")
    return NewSignup(players, name, club, given.contact, reserve)


def contact_as_asked(terms: SignupTerms, contact: str | None) -> str | None:
    if terms.contact == "required" and contact is None:
        raise Refusal("contact_needed", "the organiser asks for a telephone number or an e-mail")
    return None if terms.contact == "none" else contact


def _add(context: RequestContext, book: EntryBook, signup_id: str, new: NewSignup) -> None:
    now, tournament = context.service.clock.now(), book.tournament
    refusal = why_closed(tournament, now)
    if refusal and not roles.organises(context.grant, tournament.id):
        raise refusal
    book.add(signup_id, now, new.players)
    book.change(signup_id, **asdict(new))


def _id_for(context: RequestContext, tournament_id: str) -> str:
    """Derive the id from the idempotency key, so that a retry finds its row with nothing stored."""
    key = context.idempotency_key
    if key is None:
        return new_id(GRANT_PREFIX)
    owner = context.actor if roles.organises(context.grant, tournament_id) else ""
    if len(key) < SHORTEST_KEY and not owner:
        raise Malformed(
            "invalid_key",
            "a sign-up needs a random key of at least {least} characters",
            least=SHORTEST_KEY,
        )
    subject = f"{tournament_id} {owner} {key}".encode()
    return id_from(GRANT_PREFIX, context.service.keys.derive("signup", subject))


def _require_same(earlier: Signup | None, new: NewSignup) -> None:
    if earlier is None or earlier.cancelled or replace(earlier, **asdict(new)) != earlier:
        raise Refusal("key_reused", "this Idempotency-Key was used for another request")
