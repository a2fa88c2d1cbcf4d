"""Change the terms of sign-up, and tell whether it is open."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from mus.rules.refusal import Conflict
from mus.tournament.signup import NO_SIGNUP, ContactWish, SignupTerms
from mus.tournament.state import Tournament


class TermsChange(Struct, frozen=True):
    """UNSET means unchanged, and None clears."""

    open: bool | UnsetType = UNSET
    places: int | UnsetType | None = UNSET
    closes_at: str | UnsetType | None = UNSET
    fee: float | UnsetType | None = UNSET
    currency: str | UnsetType = UNSET
    contact: ContactWish | UnsetType = UNSET


def changed_terms(terms: SignupTerms, change: TermsChange | None) -> SignupTerms:
    """Apply a change. The first terms open sign-up, and None takes them all away."""
    if change is None:
        return NO_SIGNUP
    given = {key: value for key, value in asdict(change).items() if value is not UNSET}
    return replace(SignupTerms(open=True) if terms == NO_SIGNUP else terms, **given)


def is_overdue(terms: SignupTerms, now: datetime) -> bool:
    return terms.closes_at is not None and now >= datetime.fromisoformat(terms.closes_at)


def why_closed(tournament: Tournament, now: datetime) -> Conflict | None:
    """The refusal that a stranger's sign-up would meet at this moment, if any."""
    terms = tournament.signup
    if not terms.open or tournament.archived:
        return Conflict("signup_closed", "this tournament is not taking sign-ups")
    if tournament.status != "open":
        return Conflict("signup_closed", "sign-up closed when the draw was made")
    if is_overdue(terms, now):
        return Conflict("signup_closed", "the deadline for signing up has passed")
    return None
