"""Who is looking at a match."""

from msgspec import Struct


class Viewer(Struct, frozen=True):
    seat: int | None = None
    """The seat whose token it is. No other role sees live cards."""

    acts: bool = False
    """The table, or above."""

    referee: bool = False
