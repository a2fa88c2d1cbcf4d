"""What a token was made for, as a tournament's history records it."""

from msgspec import Struct


class RecordedGrant(Struct, frozen=True, omit_defaults=True):
    id: str
    """The `actor` of the events that its token causes. It opens nothing."""

    role: str
    table: int | None = None
    pair: str | None = None
