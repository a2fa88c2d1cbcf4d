"""Turn a club's wall-clock times into moments, by today's data of its time zone.

As in RFC 5545, a time that occurs twice is the first of the two, and one that the clocks skip is
read with the offset from before, so that 02:30 is 03:30.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from mus.rules.refusal import Refusal
from mus.tournament.timetable import Timetable, as_date


def zone_named(name: str) -> ZoneInfo | None:
    """None for no name, or one that this machine does not know."""
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name) if name else None
    return None


def in_zone(moment: str | datetime, zone: tzinfo | None) -> datetime:
    """The moment on the zone's clock; or as it is, if that would be outside the years 1 to 9999."""
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    with suppress(OverflowError, ValueError):
        return moment.astimezone(zone)
    return moment


def offsets_of(timetable: Timetable, zone: tzinfo) -> Iterator[tuple[int, int]]:
    """Each round at which the zone's offset is another than at the round before."""
    latest = None
    for number, local in timetable.local_times():
        offset = local.replace(tzinfo=zone).utcoffset()
        if offset is not None and offset != latest:
            yield number, int(offset.total_seconds())
        latest = offset


def is_skipped(local: datetime, zone: tzinfo | None) -> bool:
    """Whether the clocks go forward over this time. No zone stands for the server's."""
    shown = local.replace(tzinfo=zone).astimezone(UTC).astimezone(zone)
    return shown.replace(tzinfo=None) != local


def moment_of(local: datetime, zone: tzinfo | None) -> str:
    """The date that a person means by one local time, which must not be a skipped one."""
    if is_skipped(local, zone):
        raise Refusal("no_such_time", "the clocks go forward that night, and skip this time")
    return as_date(local.replace(tzinfo=zone))


def is_at_clock_change(local: datetime, zone: tzinfo) -> bool:
    """Whether the time is skipped, or occurs twice."""
    return zone.utcoffset(local) != zone.utcoffset(local.replace(fold=1))
