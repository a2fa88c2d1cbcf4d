"""Turn a request's date, venue and description into a tournament's announcement."""

from datetime import datetime

from msgspec import UNSET, UnsetType

from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.calendar.zones import moment_of, zone_named
from mus.app.tournaments.requests import AnnouncementChange
from mus.rules.refusal import Refusal
from mus.rules.text import TextRef
from mus.tournament.announcement import Announcement


def announced(
    unit: UnitOfWork, standing: Announcement, change: AnnouncementChange, timezone: str
) -> Announcement:
    """Apply a change. A text that reads as before keeps its reference, so it is no change."""
    read = unit.service.text_cache.reader(unit.scope)

    def text(ref: TextRef | None, given: str | UnsetType | None) -> TextRef | None:
        if given is UNSET or (ref and read(ref) == given):
            return ref
        return unit.optional_text(given or None)

    start = standing.starts_at if change.starts_at is UNSET else change.starts_at
    return Announcement(
        start and _moment(start, timezone),
        text(standing.venue, change.venue),
        text(standing.description, change.description),
    )


def _moment(start: str, timezone: str) -> str:
    given = datetime.fromisoformat(start)
    if given.tzinfo:
        return start
    if (zone := zone_named(timezone)) is None:
        raise Refusal("no_time_zone", "a local time needs the tournament to have a time zone")
    return moment_of(given, zone)
