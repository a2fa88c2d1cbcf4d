"""Rounds' clocks as they are served. No view holds the present, so none changes as time passes."""

from datetime import datetime

from msgspec import Struct

from mus.tournament.round_clock import RoundClock
from mus.tournament.state import Fixture, Tournament


class ClockFace(Struct, frozen=True):
    """What a display counts down to; or, while the clock is paused, what it stands at."""

    ends_at: datetime | None = None
    seconds_at_pause: int | None = None


class ClockView(ClockFace, frozen=True, kw_only=True):
    stage: int
    round: int
    paused: bool


def face_of(clock: RoundClock | None) -> ClockFace:
    if clock and clock.paused_at:
        return ClockFace(seconds_at_pause=clock.seconds_left(clock.paused_at))
    return ClockFace(clock.ends_at if clock else None)


def match_clock(state: Tournament, fixture: Fixture) -> RoundClock | None:
    """The clock of the match's round, for as long as the match has no result."""
    return state.clocks.get((fixture.stage, fixture.round)) if fixture.live else None


def clock_views(state: Tournament) -> list[ClockView]:
    """The clocks of the rounds that still have a match to finish."""
    views = []
    for (stage, number), clock in sorted(state.clocks.items()):
        if is_live(state, (stage, number)):
            face, paused = face_of(clock), clock.paused_at is not None
            shown = face.ends_at, face.seconds_at_pause
            views.append(ClockView(*shown, stage=stage, round=number, paused=paused))
    return views


def is_live(state: Tournament, round_: tuple[int, int]) -> bool:
    return any(fixture.live for fixture in state.rounds.get(round_, {}).values())


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
