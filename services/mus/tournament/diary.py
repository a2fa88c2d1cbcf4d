"""Keep the index of dated matches in step with the fixtures, and tell whose time has come."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache

from msgspec.structs import replace

from mus.tournament.events import StageDated
from mus.tournament.fixture import Fixture
from mus.tournament.indexes import Diary
from mus.tournament.persistent import Map
from mus.tournament.state import Tournament
from mus.tournament.timetable import as_date, date_of_round

DUE_FOR = timedelta(hours=12)
"""After this a match that was not played is left to the organiser, and holds up no other."""


def is_due(diary: Diary, date: str) -> bool:
    """Whether the date has come, and not so long ago that it has lapsed."""
    return diary.now is not None and _moved(diary.now, -DUE_FOR) < date <= diary.now


def waits_for_date(state: Tournament, fixture: Fixture) -> bool:
    date = fixture.scheduled_at
    return date is not None and not (is_due(state.diary, date) and _calls_itself(state, fixture))


def _calls_itself(state: Tournament, fixture: Fixture) -> bool:
    """Whether its date calls it. A bare date leaves that to the organiser, as 1.0.0 promised."""
    return bool(state.timezone or fixture.date_agreed or fixture.booked_table or fixture.table)


def due_matches(state: Tournament) -> Iterator[Fixture]:
    """The live matches that their date now calls, the earliest first."""
    for date in sorted(each for each in state.diary.dates if is_due(state.diary, each)):
        fixtures = sorted(map(state.fixture, state.diary.dates[date]), key=lambda f: f.number)
        yield from (each for each in fixtures if _calls_itself(state, each))


def has_undated(state: Tournament) -> bool:
    """Whether any live match has no date."""
    live = sum(map(len, state.hall.turns.values())) // 2
    return live > sum(map(len, state.diary.dates.values()))


def next_alarm(diary: Diary) -> str | None:
    """When the tournament must next be told the time: as a date comes, or lapses."""
    coming = (date for date in diary.dates if diary.now is None or date > diary.now)
    lapsing = (_moved(date, DUE_FOR) for date in diary.dates if is_due(diary, date))
    return min((*coming, *lapsing), default=None)


def round_date(state: Tournament, stage: int, number: int) -> str | None:
    return date_of_round(state.diary.timetables.get(stage, ()), number)


def with_own_date(state: Tournament, stage: int) -> Iterator[Fixture]:
    """The stage's matches, not yet begun, that have another date than their round."""
    for (_, number), fixtures in sorted(e for e in state.rounds.items() if e[0][0] == stage):
        usual = (None, round_date(state, stage, number))
        yield from (f for f in fixtures.values() if f.scheduled_at not in usual and f.unplayed)


def revised(old: Fixture, new: Fixture) -> Fixture:
    """Count the change, if it is one that a calendar shows."""
    if old.scheduled_at is None and new.scheduled_at is None:
        return new
    before, after = ((f.scheduled_at, f.listed_table, f.called_off) for f in (old, new))
    return new if before == after else replace(new, calendar_revision=old.calendar_revision + 1)


def with_fixture(diary: Diary, old: Fixture | None, new: Fixture) -> Diary:
    if _is_proposed(old) != _is_proposed(new):
        others = tuple(match for match in diary.proposed if match != new.id)
        diary = replace(diary, proposed=(*others, new.id) if _is_proposed(new) else others)
    was = old.scheduled_at if old and old.live else None
    date, dates = new.scheduled_at if new.live else None, diary.dates
    if was == date:
        return diary
    if was:
        left = tuple(match for match in dates[was] if match != new.id)
        dates = dates.set(was, left) if left else dates.delete(was)
    if date:
        dates = dates.set(date, (*dates.get(date, ()), new.id))
    return replace(diary, dates=dates)


def _is_proposed(fixture: Fixture | None) -> bool:
    return fixture is not None and fixture.proposals != (None, None) and fixture.unplayed


def with_stage_dated(state: Tournament, event: StageDated) -> Tournament:
    """Date the stage's matches all at once: one by one, a league's would take a second."""
    rounds = {
        key: {**fixtures, **moved}
        for key, fixtures in state.rounds.items()
        if key[0] == event.stage and (moved := dict(_redated(state, event, key[1])))
    }
    changed = {match: each for fixtures in rounds.values() for match, each in fixtures.items()}
    state = replace(state, fixtures=state.fixtures.update(changed), timezone=event.timezone)
    state = replace(state, rounds=state.rounds.update(rounds))
    timetables = state.diary.timetables.set(event.stage, event.timetables)
    return replace(state, diary=Diary(timetables, _by_date(state), state.diary.proposed, event.now))


def _redated(state: Tournament, event: StageDated, number: int) -> Iterator[tuple[str, Fixture]]:
    was, date = round_date(state, event.stage, number), date_of_round(event.timetables, number)
    overwrite = event.overwrite_from is not None and number >= event.overwrite_from
    for old in state.rounds[event.stage, number].values():
        follows_round = overwrite or old.scheduled_at in (None, was)
        if follows_round and old.scheduled_at != date and old.unplayed:
            booked, revision = old.booked_table if date else None, old.calendar_revision + 1
            changes = {"booked_table": booked, "calendar_revision": revision}
            yield old.id, replace(old, scheduled_at=date, called_by_hand=False, **changes)


def _by_date(state: Tournament) -> Map[str, tuple[str, ...]]:
    dates = defaultdict(list)
    for _, fixtures in sorted(state.rounds.items()):
        for fixture in fixtures.values():
            if fixture.scheduled_at and fixture.live:
                dates[fixture.scheduled_at].append(fixture.id)
    return Map[str, tuple[str, ...]]().update({date: tuple(ids) for date, ids in dates.items()})


@lru_cache(256)
def _moved(date: str, by: timedelta) -> str:
    return as_date(datetime.fromisoformat(date) + by)
