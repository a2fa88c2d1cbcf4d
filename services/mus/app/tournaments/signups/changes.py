"""Read the entry book or one sign-up; mend, mark, pair, cancel or clear sign-ups."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import is_grant_id
from mus.app.core.lookup import find_tournament, names_in
from mus.app.core.paging import Listing, Page
from mus.app.core.service import Service
from mus.app.core.slices import sliced
from mus.app.tournaments.signups.book import EntryBook, require_pending
from mus.app.tournaments.signups.keeping import read_book, writing_book
from mus.app.tournaments.signups.signing_up import (
    NewSignup,
    contact_as_asked,
    without_stray_contacts,
)
from mus.app.tournaments.signups.views import BookTotals, BookViews, SignupView, totals_of
from mus.rules.refusal import Forbidden
from mus.tournament.signup import SignupTerms

_NAMES = ("players", "name", "club", "reserve")


class SignupChange(Struct, frozen=True):
    """UNSET means unchanged, and None clears."""

    players: tuple[str, ...] | UnsetType = UNSET
    name: str | UnsetType | None = UNSET
    club: str | UnsetType | None = UNSET
    reserve: str | UnsetType | None = UNSET
    contact: str | UnsetType | None = UNSET
    paid: bool | UnsetType = UNSET
    present: bool | UnsetType = UNSET
    partner: str | UnsetType | None = UNSET
    status: str | UnsetType = UNSET
    """Only ever "accepted"."""

    @property
    def needs_organiser(self) -> bool:
        return any(it is not UNSET for it in (self.paid, self.present, self.partner, self.status))


class SignupIds(Struct, frozen=True):
    ids: tuple[str, ...]


class ClearedSignups(Struct, frozen=True):
    removed: int


class BookPage(Listing[SignupView], frozen=True, kw_only=True):
    totals: BookTotals
    refunds: list[SignupView]
    """Those that were cancelled after they had paid."""


class OwnSignup(Struct, frozen=True):
    """A sign-up, with what its holder may know even of a private tournament."""

    signup: SignupView
    token: str | None
    """None if it no longer works."""

    tournament_name: str
    terms: SignupTerms
    drawn: bool


def list_signups(context: RequestContext, tournament_id: str, page: Page) -> BookPage:
    roles.require_organiser(context, tournament_id)
    book = read_book(context.service, tournament_id)
    views, signups = BookViews(context.service, book), book.signups.values()
    rest = [each for each in signups if each.number >= (page.cursor or 0) and not each.cancelled]
    return BookPage(
        [views.for_organiser(signup) for signup in sliced(rest[: page.limit])],
        str(rest[page.limit].number) if len(rest) > page.limit else None,
        totals=totals_of(book, context.service.clock.now()),
        refunds=[views.for_organiser(signup) for signup in signups if signup.cancelled],
    )


def get_signup(context: RequestContext, tournament_id: str, signup_id: str) -> SignupView:
    _require_holder(context, tournament_id, signup_id)
    return _shown(context, read_book(context.service, tournament_id), signup_id)


def get_own_signup(context: RequestContext, tournament_id: str, signup_id: str) -> OwnSignup:
    service, signup = context.service, get_signup(context, tournament_id, signup_id)
    tournament, grant = find_tournament(service, tournament_id).now, service.grants.get(signup_id)
    token = service.keys.token(signup_id) if grant and not grant.revoked else None
    name = names_in(service, tournament)(tournament.name)
    return OwnSignup(signup, token, name, tournament.signup, tournament.status != "open")


def has_ended(service: Service, signup_id: str) -> bool:
    """Whether it was cancelled or removed, which deletes its grant. No other grant is deleted."""
    return is_grant_id(signup_id) and service.grants.get(signup_id) is None


def change_signup(
    context: RequestContext, tournament_id: str, signup_id: str, change: SignupChange, address: str
) -> SignupView:
    _require_holder(context, tournament_id, signup_id)
    if change.needs_organiser:
        roles.require_organiser(context, tournament_id)
    if not roles.organises(context.grant, tournament_id):
        context.service.rates.admit_signup(tournament_id, address)
    with writing_book(context, tournament_id) as book:
        _mend_names(book, signup_id, change)
        if change.contact is not UNSET:
            _mend_contact(context, book, signup_id, change.contact)
        _mark(book, signup_id, change)
    return _shown(context, book, signup_id)


def remove_signup(context: RequestContext, tournament_id: str, signup_id: str) -> SignupView:
    """Take a sign-up out of the book. If it is entered, its pair stays."""
    _require_holder(context, tournament_id, signup_id)
    with writing_book(context, tournament_id) as book:
        shown = _shown(context, book, signup_id)
        if roles.organises(context.grant, tournament_id):
            book.remove(signup_id)
        else:
            book.cancel(signup_id)
    return replace(shown, status="cancelled", waiting_place=None, contact=None)


def clear_signups(context: RequestContext, tournament_id: str, chosen: SignupIds) -> ClearedSignups:
    """Remove many at once. One that has gone already is passed over."""
    roles.require_organiser(context, tournament_id)
    with writing_book(context, tournament_id) as book:
        doomed = book.signups.keys() & chosen.ids
        for signup_id in doomed:
            book.remove(signup_id)
    return ClearedSignups(len(doomed))


def _mend_names(book: EntryBook, signup_id: str, change: SignupChange) -> None:
    given = {key: value for key in _NAMES if (value := getattr(change, key)) is not UNSET}
    if given:
        signup = replace(require_pending(book[signup_id]), **given)
        names = NewSignup(signup.players, signup.name, signup.club, signup.contact, signup.reserve)
        book.change(signup_id, **asdict(without_stray_contacts(names)))


def _mend_contact(
    context: RequestContext, book: EntryBook, signup_id: str, contact: str | None
) -> None:
    if not roles.organises(context.grant, book.tournament.id):
        require_pending(book[signup_id])
        contact = contact_as_asked(book.tournament.signup, contact)
    book.change(signup_id, contact=contact)


def _mark(book: EntryBook, signup_id: str, change: SignupChange) -> None:
    if change.paid is not UNSET:
        book.change(signup_id, paid_for=book[signup_id].shares if change.paid else 0)
    if change.present is not UNSET:
        book.change(signup_id, present=change.present)
    if change.partner is not UNSET:
        book.join(signup_id, change.partner)
    if change.status is not UNSET:
        book.accept(signup_id)


def _require_holder(context: RequestContext, tournament_id: str, signup_id: str) -> None:
    grant = context.grant
    is_own = grant is not None and (grant.id, grant.scope) == (signup_id, tournament_id)
    if not (is_own or roles.organises(grant, tournament_id)):
        roles.refuse(
            context,
            Forbidden("signup_only", "only this sign-up's own link or the organiser may do this"),
        )


def _shown(context: RequestContext, book: EntryBook, signup_id: str) -> SignupView:
    views = BookViews(context.service, book)
    by_organiser = roles.organises(context.grant, book.tournament.id)
    return (views.for_organiser if by_organiser else views.for_holder)(book[signup_id])
