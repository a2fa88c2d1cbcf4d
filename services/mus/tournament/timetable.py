"""The dates of a stage's rounds, from a rule such as "Tuesdays and Thursdays at seven".

A timetable holds the offsets from UTC that its time zone had when it was made. So the same dates
follow from it on any machine, whatever becomes of the zone's rules.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import count, islice
from typing import Literal, get_args

from msgspec import Struct

from mus.tournament.limits import CEILING

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)


class Timetable(Struct, frozen=True, cache_hash=True):
    from_round: int
    first: str
    """A local date and time, as in 2027-01-12T19:00. No round is earlier, and all have its hour."""

    weekdays: tuple[Weekday, ...]
    skip: tuple[str, ...]
    offsets: tuple[tuple[int, int], ...]
    """Each round at which the offset from UTC changes, with that offset in seconds."""

    def local_times(self) -> Iterator[tuple[int, datetime]]:
        """Each round that a stage could have, and what the club's clock shows as it begins."""
        if not self.weekdays:
            raise ValueError("a timetable needs a weekday")
        first, skip = datetime.fromisoformat(self.first), set(self.skip)
        days = (first + timedelta(days=number) for number in count())
        playing = (day for day in days if WEEKDAYS[day.weekday()] in self.weekdays)
        kept = (day for day in playing if day.date().isoformat() not in skip)
        return enumerate(islice(kept, CEILING.rounds), self.from_round)


def date_of_round(timetables: Sequence[Timetable], number: int) -> str | None:
    """The round's date in the last of these timetables that has begun by then."""
    begun = [each for each in timetables if each.from_round <= number]
    return _dates(begun[-1]).get(number) if begun else None


def as_date(moment: datetime) -> str:
    """Write a moment as a match's date is kept: in UTC and to the second, so it sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


@lru_cache(64)
def _dates(timetable: Timetable) -> dict[int, str]:
    changes, offset, dates = dict(timetable.offsets), 0, {}
    for number, local in timetable.local_times():
        offset = changes.get(number, offset)
        dates[number] = as_date(local.replace(tzinfo=UTC) - timedelta(seconds=offset))
    return dates
