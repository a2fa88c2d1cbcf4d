"""What one check may use. docs/audit.md states the same."""

from msgspec import Struct

MIB = 2**20


class CheckLimits(Struct, frozen=True):
    cpu_seconds: int = 60
    seconds: int = 180
    """From its start. It has a low priority, so on a busy machine it gets little of them."""

    memory_bytes: int = 192 * MIB
    report_bytes: int = 8 * MIB
    places: int = 8
    """In the queue, with the check that is running."""


LIMITS = CheckLimits()
