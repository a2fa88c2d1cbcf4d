"""The terms on which a tournament takes sign-ups. The sign-ups themselves are not history."""

from typing import Literal

from msgspec import Struct

ContactWish = Literal["none", "optional", "required"]


class SignupTerms(Struct, frozen=True):
    open: bool = False
    """The organiser's switch. The deadline and the draw close sign-up whatever it says."""

    places: int | None = None
    closes_at: str | None = None
    fee: float | None = None
    """For a pair."""

    currency: str = "EUR"
    contact: ContactWish = "optional"


NO_SIGNUP = SignupTerms()
