"""What a tournament tells the world before it is played. No decision depends on it."""

from msgspec import Struct

from mus.rules.text import TextRef


class Announcement(Struct, frozen=True, omit_defaults=True):
    starts_at: str | None = None
    venue: TextRef | None = None
    description: TextRef | None = None


NO_ANNOUNCEMENT = Announcement()
