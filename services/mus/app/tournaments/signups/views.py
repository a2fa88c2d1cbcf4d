"""What the organiser sees of the entry book, a holder of its own sign-up, and anyone of both."""

from collections import Counter
from collections.abc import Hashable
from datetime import datetime
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.clock import timestamp
from mus.app.core.lookup import names_in
from mus.app.core.service import Service
from mus.app.tournaments.duplicates import Named, named
from mus.app.tournaments.signups.book import EntryBook, SignupStatus, is_pending
from mus.app.tournaments.signups.terms import why_closed
from mus.store.signups import Signup
from mus.tournament.views import pair_view


class SignupView(Struct, frozen=True):
    id: str
    status: SignupStatus
    waiting_place: int | None
    players: tuple[str, ...]
    name: str | None
    club: str | None
    contact: str | None
    reserve: str | None
    seed: int | None
    group: int | None
    paid: bool
    paid_for: int
    present: bool
    partner: str | None
    partner_name: str | None
    pair: str | None
    signed_at: str
    repeated: bool | None
    """Whether the same names are in an earlier sign-up or a pair. None but for the organiser."""

    @property
    def title(self) -> str:
        return self.name or " / ".join(self.players)

    @property
    def seeks_partner(self) -> bool:
        return self.status == "waiting" and self.waiting_place is None


class SignupPlaces(Struct, frozen=True):
    """All that is public of the book."""

    open: bool
    places: int | None
    taken: int
    waiting: int


class BookTotals(SignupPlaces, frozen=True):
    alone: int
    paid: int
    present: int
    money_taken: float | None
    to_enter: int
    to_enter_present: int


class BookViews:
    def __init__(self, service: Service, book: EntryBook) -> None:
        self._book = book
        self._read = names_in(service, book.tournament)
        waiting = enumerate(book.parties(accepted=False), 1)
        self._places = {signup.id: place for place, party in waiting for signup in party}

    def for_organiser(self, signup: Signup) -> SignupView:
        return self._view(signup, repeated=signup.id in self._repeated)

    def for_holder(self, signup: Signup) -> SignupView:
        """Once entered, its token is printed on the pair's slip, and so shows no contact."""
        return self._view(replace(signup, contact=None) if signup.pair else signup, repeated=None)

    def _view(self, stored: Signup, *, repeated: bool | None) -> SignupView:
        signup = self._as_entered(stored)
        return SignupView(
            id=signup.id,
            status=self._book.status(signup),
            waiting_place=self._places.get(signup.id),
            players=signup.players,
            name=signup.name,
            club=signup.club,
            contact=signup.contact,
            reserve=signup.reserve,
            seed=signup.seed,
            group=signup.group,
            paid=signup.paid,
            paid_for=signup.paid_for,
            present=signup.present,
            partner=signup.partner,
            partner_name=self._book[signup.partner].players[0] if signup.partner else None,
            pair=signup.pair,
            signed_at=timestamp(signup.signed_at),
            repeated=repeated,
        )

    def _as_entered(self, signup: Signup) -> Signup:
        """Take the names from the pair, where they may have been mended since."""
        if signup.pair is None or signup.alone:
            return signup
        tournament = self._book.tournament
        pair = pair_view(tournament, signup.pair, self._read)
        return replace(
            signup,
            players=tuple(player.name for player in pair.players),
            name=pair.name if tournament.pairs[pair.id].name else None,
            club=pair.club,
            reserve=pair.reserve.name if pair.reserve else None,
            seed=pair.seed,
            group=pair.group,
        )

    @cached_property
    def _repeated(self) -> set[str]:
        seen = Counter(named(pair, self._read).key for pair in self._book.tournament.listed_pairs)
        repeated = set()
        for signup in filter(is_pending, self._book.signups.values()):
            if seen[key := names_key(signup.players, signup.name)]:
                repeated.add(signup.id)
            seen[key] += 1
        return repeated


def names_key(players: tuple[str, ...], name: str | None) -> Hashable:
    return Named(name or "", players).key


def places_of(book: EntryBook, now: datetime) -> SignupPlaces:
    is_open, cap = why_closed(book.tournament, now) is None, book.tournament.signup.places
    return SignupPlaces(is_open, cap, book.places_taken, len(book.parties(accepted=False)))


def totals_of(book: EntryBook, now: datetime) -> BookTotals:
    places, fee = places_of(book, now), book.tournament.signup.fee
    standing = [signup for signup in book.signups.values() if not signup.cancelled]
    shares = sum(signup.paid_for for signup in book.signups.values())
    return BookTotals(
        places.open,
        places.places,
        places.taken,
        places.waiting,
        alone=sum(each.alone and not each.partner and is_pending(each) for each in standing),
        paid=sum(signup.paid for signup in standing),
        present=sum(signup.present for signup in standing),
        money_taken=None if fee is None else round(fee * shares / 2, 2),
        to_enter=len(book.to_enter(only_present=False)),
        to_enter_present=len(book.to_enter(only_present=True)),
    )
