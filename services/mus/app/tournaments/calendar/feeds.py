"""The dated matches as an iCalendar feed: the whole tournament's, or one pair's."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache, partial
from importlib import import_module
from itertools import starmap
from typing import Any, NamedTuple

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.shared_work import SharedFile
from mus.app.core.slices import in_thread, sliced
from mus.app.tournaments.queries import readable_tournament
from mus.rules.text import Reader
from mus.tournament.clashes import length_of
from mus.tournament.fixture import Fixture
from mus.tournament.state import Tournament
from mus.tournament.views import pair_name

CALENDAR_TYPE = "text/calendar; charset=utf-8"

_END = b"END:VCALENDAR\r\n"


class FeedWording(NamedTuple):
    language: str
    title: Callable[[Tournament, Fixture, Reader], str]
    table: Callable[[int], str]


def _in_english(state: Tournament, fixture: Fixture, read: Reader) -> str:
    name = state.stages[fixture.stage - 1].name if fixture.stage in state.drawn else None
    return f"{read(name) if name else f'Stage {fixture.stage}'}, round {fixture.round}"


ENGLISH = FeedWording("", _in_english, "Table {}".format)


def tournament_feed(
    context: RequestContext, tournament_id: str, wording: FeedWording = ENGLISH
) -> SharedFile:
    def write() -> Iterator[bytes]:
        state = readable_tournament(context, tournament_id)
        read = names_in(context.service, state)
        return _feed(state, read(state.name), state.fixtures.values(), read, wording)

    seq, name = readable_tournament(context, tournament_id).seq, ("calendar", wording.language)
    return context.service.shared_work.file(tournament_id, name, seq, write)


def pair_feed(
    context: RequestContext, tournament_id: str, pair_id: str, wording: FeedWording = ENGLISH
) -> SharedFile:
    state = readable_tournament(context, tournament_id)
    read, void = names_in(context.service, state), sorted(state.schedule.void.items())
    name = f"{pair_name(state.pair(pair_id), read)} · {read(state.name)}"
    voided = (state.fixtures[match] for _, match in sliced(void))
    own = [*state.path(pair_id), *(each for each in voided if pair_id in each.pairs)]
    return SharedFile(_feed(state, name, own, read, wording))


def _feed(
    state: Tournament, name: str, fixtures: Iterable[Fixture], read: Reader, wording: FeedWording
) -> Iterator[bytes]:
    """An event at a time, so that a league's is never in memory."""
    # Slow to import, and most processes never need it.
    icalendar = in_thread(partial(import_module, "icalendar"))
    yield _heading(icalendar, name).removesuffix(_END)
    # A round's events have most of their lines in common.
    line = lru_cache(256)(partial(_line, icalendar.parser, icalendar.TypesFactory()))
    for fixture in sliced(fixtures):
        if fixture.scheduled_at and state.is_listed(fixture):
            lines = starmap(line, _properties(state, fixture, read, wording))
            yield b"".join((b"BEGIN:VEVENT\r\n", *lines, b"END:VEVENT\r\n"))
    yield _END


def _line(parser: Any, types: Any, name: str, value: object) -> bytes:
    """One property, typed, escaped and folded by the library."""
    typed = types.for_property(name)(value)
    line = parser.Contentline.from_parts(name.upper(), parser.Parameters(), typed)
    return bytes(line.to_ical()) + b"\r\n"


def _heading(icalendar: Any, name: str) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Mus//mus-tournaments//EN")
    for key in ("name", "x-wr-calname"):
        calendar.add(key, icalendar.vText(_literal(name)))
    calendar.add("refresh-interval", icalendar.vDuration(timedelta(hours=1)), {"VALUE": "DURATION"})
    return bytes(calendar.to_ical())


def _properties(
    state: Tournament, fixture: Fixture, read: Reader, wording: FeedWording
) -> Iterator[tuple[str, object]]:
    assert fixture.scheduled_at is not None
    names = (pair_name(state.pairs[pair], read) for pair in fixture.pairs)
    yield "uid", f"{fixture.id}@mus"
    yield "sequence", fixture.calendar_revision
    # Not the time of the request, which would give each download another ETag.
    yield "dtstamp", datetime.fromisoformat(state.diary.now or fixture.scheduled_at)
    yield "dtstart", datetime.fromisoformat(fixture.scheduled_at)
    yield "duration", length_of(state, fixture)
    yield "status", "CANCELLED" if fixture.called_off else "CONFIRMED"
    yield "summary", _literal(" – ".join(names))
    yield "description", _literal(f"{read(state.name)} · {wording.title(state, fixture, read)}")
    if fixture.listed_table:
        yield "location", wording.table(fixture.listed_table)


def _literal(text: str) -> str:
    """Part a backslash from an N by an invisible joiner: the library takes them for a new line."""
    return text.replace("\\N", "\\\u2060N")
