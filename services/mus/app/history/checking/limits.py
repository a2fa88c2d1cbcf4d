"""What one check may use, and what it is given. The child imports this, so it imports little."""

from msgspec import Struct

MIB = 2**20


class CheckLimits(Struct, frozen=True):
    cpu_seconds: int = 60
    seconds: int = 180
    """From its start. It has a low priority, so on a busy machine it gets little of them."""

    memory_bytes: int = 192 * MIB
    report_bytes: int = 4 * MIB
    places: int = 5
    """In the queue, with the check that is running."""


LIMITS = CheckLimits()


class CheckOrder(Struct, frozen=True):
    """What the child is told, besides the export."""

    key: str | None = None
    """The public key or key id that must have signed."""
