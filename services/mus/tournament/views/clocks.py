"""Rounds' clocks as they are served. No view holds the present, so none changes as time passes."""

from datetime import datetime, timedelta

from msgspec import Struct

from mus.tournament.fixture import Fixture
from mus.tournament.round_clock import ClockKey, RoundClock
from mus.tournament.state import Tournament


class ClockFace(Struct, frozen=True):
    """What a display counts down to; or, while the clock is paused, what it stands at."""

    ends_at: datetime | None = None
    seconds_at_pause: int | None = None


class ClockView(ClockFace, frozen=True, kw_only=True):
    stage: int
    round: int
    paused: bool
    match: str | None
    """The match whose own clock this is."""


def face_of(clock: RoundClock | None) -> ClockFace:
    if clock and clock.paused_at:
        return ClockFace(seconds_at_pause=clock.seconds_left(clock.paused_at))
    return ClockFace(clock.ends_at if clock else None)


def match_clock(state: Tournament, fixture: Fixture) -> RoundClock | None:
    """The clock that the match goes by, for as long as it has no result."""
    return state.clocks.get(state.clock_key(fixture)) if fixture.live else None


def live_clocks(state: Tournament) -> list[ClockKey]:
    """The clocks that an unfinished match goes by."""
    return sorted((key for key in state.clocks if _is_in_use(state, key)), key=ClockKey.order)


def _is_in_use(state: Tournament, key: ClockKey) -> bool:
    if key.match:
        return state.fixtures[key.match].live
    fixtures = state.rounds.get((key.stage, key.round), {}).values()
    return any(each.live and state.clock_key(each) == key for each in fixtures)


def clock_views(state: Tournament) -> list[ClockView]:
    return [_view(key, state.clocks[key]) for key in live_clocks(state)]


def _view(key: ClockKey, clock: RoundClock) -> ClockView:
    face, paused = face_of(clock), clock.paused_at is not None
    return ClockView(face.ends_at, face.seconds_at_pause, paused=paused, **key._asdict())


def came_after_the_start(state: Tournament, fixture: Fixture) -> bool:
    """Whether a match shares a time limit that had been running when it was called to its table."""
    key, called_at = state.clock_key(fixture), state.called_at.get(fixture.id)
    clock = None if key.match else match_clock(state, fixture)
    if not (clock and clock.ends_at and fixture.table and called_at):
        return False
    return datetime.fromisoformat(called_at) - clock.started_at >= timedelta(minutes=1)


def is_live(state: Tournament, round_: tuple[int, int]) -> bool:
    return any(fixture.live for fixture in state.rounds.get(round_, {}).values())


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
