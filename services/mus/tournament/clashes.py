"""Find the pairs and tables that are booked for two matches at once."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from mus.tournament.fixture import Fixture
from mus.tournament.state import Tournament

USUAL_MINUTES = 60


class Clash(Struct, frozen=True):
    first: Fixture
    second: Fixture
    shared: str | int
    """A pair's id, or a table's number."""


def length_of(state: Tournament, fixture: Fixture) -> timedelta:
    """How long a match is taken to last. A void one's stage may be gone."""
    timed = state.stages[fixture.stage - 1].minutes if fixture.stage <= len(state.stages) else None
    return timedelta(minutes=timed or USUAL_MINUTES)


def dated_matches(state: Tournament) -> Iterator[Fixture]:
    """The live matches that have a date, the earliest first."""
    for _, matches in sorted(state.diary.dates.items()):
        yield from map(state.fixture, matches)


def clashes_among(state: Tournament, by_date: Iterable[Fixture]) -> Iterator[Clash]:
    """Each match that begins before the one before it, of the same pair or table, has ended."""
    latest: dict[str | int, Fixture] = {}
    for fixture in by_date:
        for needed in _needs(fixture):
            if needed in latest and _overlap(state, latest[needed], fixture):
                yield Clash(latest[needed], fixture, needed)
            latest[needed] = fixture


def clashes_of(state: Tournament, fixture: Fixture) -> Iterator[Clash]:
    """The match's clashes. Its date may be one that is only proposed."""
    needs = _needs(fixture)
    for date, matches in sorted(state.diary.dates.items()) if fixture.scheduled_at else ():
        if abs(datetime.fromisoformat(date) - _start(fixture)) >= timedelta(days=1):
            continue
        for other in map(state.fixture, matches):
            if other.id != fixture.id and _overlap(state, other, fixture):
                yield from (Clash(other, fixture, each) for each in _needs(other) if each in needs)


def _needs(fixture: Fixture) -> tuple[str | int, ...]:
    table = fixture.listed_table
    return (*fixture.pairs, table) if table else fixture.pairs


def _overlap(state: Tournament, one: Fixture, other: Fixture) -> bool:
    gap = _start(other) - _start(one)
    return abs(gap) < length_of(state, one if gap.days >= 0 else other)


def _start(fixture: Fixture) -> datetime:
    assert fixture.scheduled_at is not None
    return datetime.fromisoformat(fixture.scheduled_at)
