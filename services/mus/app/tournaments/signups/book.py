"""A tournament's entry book in memory: who has a place, who waits, and who plays with whom."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from mus.rules.refusal import Conflict, NotFound
from mus.store.signups import Signup
from mus.tournament.limits import MAX_PAIRS
from mus.tournament.state import Tournament

MAX_SIGNUPS = 2 * MAX_PAIRS

SignupStatus = Literal["accepted", "waiting", "entered", "withdrawn", "cancelled"]

Party = tuple[Signup, ...]
"""What would be entered as one pair: a sign-up, or two that were made alone and then paired."""


class EntryBook:
    """A place, once given, is not taken back by a lower cap or by pairs entered at the desk."""

    def __init__(self, tournament: Tournament, stored: Iterable[Signup]) -> None:
        self.tournament = tournament
        self.stored = {signup.id: signup for signup in stored}
        self.signups = dict(self.stored)
        self.move_up()

    def __getitem__(self, signup_id: str) -> Signup:
        if signup_id not in self.signups:
            raise NotFound("signup_not_found", "this sign-up is not in the entry book")
        return self.signups[signup_id]

    def status(self, signup: Signup) -> SignupStatus:
        if signup.pair:
            return "withdrawn" if self.tournament.pairs[signup.pair].withdrawn else "entered"
        if signup.cancelled:
            return "cancelled"
        return "accepted" if signup.accepted else "waiting"

    def parties(self, *, accepted: bool) -> list[Party]:
        """Those with a place or those without, who are not yet entered, in order of arrival."""
        return [party for party in self._parties() if party[0].accepted == accepted]

    def to_enter(self, *, only_present: bool) -> list[Party]:
        accepted = self.parties(accepted=True)
        return [it for it in accepted if not only_present or all(each.present for each in it)]

    @property
    def places_taken(self) -> int:
        return self.tournament.pair_count + len(self.parties(accepted=True))

    @property
    def places_left(self) -> int:
        return max(0, (self.tournament.signup.places or MAX_PAIRS) - self.places_taken)

    def move_up(self) -> None:
        """Give the free places to those who have waited longest. The draw ends that."""
        if self.tournament.status == "open":
            for party in self.parties(accepted=False)[: self.places_left]:
                self._put(*party, accepted=True)

    def add(self, signup_id: str, now: datetime, players: tuple[str, ...]) -> Signup:
        if len(self.signups) >= MAX_SIGNUPS:
            raise Conflict("book_full", "the entry book is full, at {most} rows", most=MAX_SIGNUPS)
        number = self.signups[next(reversed(self.signups))].number + 1 if self.signups else 1
        self.signups[signup_id] = Signup(signup_id, number, now, players)
        return self.signups[signup_id]

    def change(self, signup_id: str, **fields: object) -> None:
        """Change a sign-up. One that gains or loses a player is no longer half of a party."""
        before = self[signup_id]
        self._put(before, **fields)
        if self[signup_id].alone != before.alone:
            self._part(signup_id)

    def accept(self, signup_id: str) -> None:
        """Give a place, even beyond the cap."""
        signup = require_pending(self[signup_id])
        if signup.alone and not signup.partner:
            raise Conflict("no_partner", "a player who is alone needs a partner to get a place")
        self._put(*self._party_of(signup), accepted=True)

    def join(self, signup_id: str, partner_id: str | None) -> None:
        """Pair two who signed up alone, at the earlier one's turn. None parts them."""
        signup = require_pending(self[signup_id])
        if partner_id == signup.partner:
            return
        if partner_id is None:
            self._part(signup_id)
            return
        partner = require_pending(self[partner_id])
        if partner is signup or any(each.partner or not each.alone for each in (signup, partner)):
            raise Conflict("not_alone", "only two players who have no partner can be paired")
        self._put(signup, partner=partner_id)
        self._put(partner, partner=signup_id)

    def cancel(self, signup_id: str) -> None:
        """Take a sign-up out for its holder. One that is paid stays in sight, for its refund."""
        if require_pending(self[signup_id]).paid_for:
            self._part(signup_id)
            self.change(signup_id, cancelled=True, contact=None, present=False)
        else:
            self.remove(signup_id)

    def remove(self, signup_id: str) -> None:
        self._part(signup_id)
        del self.signups[signup_id]

    def _part(self, signup_id: str) -> None:
        self._put(*self._party_of(self[signup_id]), partner=None, accepted=False)

    def _party_of(self, signup: Signup) -> Party:
        return (signup, self.signups[signup.partner]) if signup.partner else (signup,)

    def _parties(self) -> Iterator[Party]:
        for signup in self.signups.values():
            party = self._party_of(signup)
            is_whole = len(party) == 2 or not signup.alone
            if is_whole and is_pending(signup) and signup.number <= party[-1].number:
                yield party

    def _put(self, *signups: Signup, **fields: object) -> None:
        self.signups.update((each.id, replace(each, **fields)) for each in signups)


def is_pending(signup: Signup) -> bool:
    return not (signup.pair or signup.cancelled)


def require_pending(signup: Signup) -> Signup:
    if signup.pair:
        raise Conflict(
            "signup_entered", "this sign-up is entered: the organiser changes it among the pairs"
        )
    if signup.cancelled:
        raise Conflict("signup_cancelled", "this sign-up was cancelled")
    return signup
