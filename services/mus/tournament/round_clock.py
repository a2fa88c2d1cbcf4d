"""A round's clock, as moments in time. Nothing ticks, so a restart cannot disturb it."""

from datetime import datetime, timedelta
from math import ceil
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

ClockAction = Literal["start", "pause", "resume", "extend", "reset"]
Moment = Annotated[datetime, Meta(tz=True)]

MAX_MINUTES = 1440
"""Stored histories are held to this, so it may rise but never fall."""


class Lateness(Struct, frozen=True, forbid_unknown_fields=True):
    """What coming late costs: a game for each `every` minutes after the first `grace`."""

    grace: int
    every: int

    def games_due(self, minutes_late: int) -> int:
        return max(0, (minutes_late - self.grace) // self.every)


class ClockKey(NamedTuple):
    """Whose clock it is: a round's, or that of one of its matches."""

    stage: int
    round: int
    match: str | None = None

    def order(self) -> tuple[int, int, str]:
        """A key for sorting, by which a round's clock comes before its matches' own."""
        return self.stage, self.round, self.match or ""


class RoundClock(Struct, frozen=True):
    started_at: Moment
    """Like `ends_at`, it is moved on by the length of each pause."""

    ends_at: Moment | None
    """None in a round without a time limit, whose clock only counts lateness."""

    paused_at: Moment | None = None

    def seconds_left(self, now: datetime) -> int | None:
        if self.ends_at is None:
            return None
        return max(0, ceil((self.ends_at - (self.paused_at or now)).total_seconds()))

    def is_up(self, now: datetime) -> bool:
        return self.seconds_left(now) == 0

    def allows(self, action: ClockAction, now: datetime) -> bool:
        return {
            "start": False,
            "pause": self.paused_at is None and not self.is_up(now),
            "resume": self.paused_at is not None,
            "extend": self.ends_at is not None,
            "reset": True,
        }[action]


def after(
    clock: RoundClock | None, action: ClockAction, at: datetime, minutes: int | None
) -> RoundClock | None:
    """The clock once the action is taken. Time added after it ran out counts from `at`."""
    span = timedelta(minutes=minutes or 0)
    if clock is None:
        return RoundClock(at, at + span if span else None)
    if action == "pause":
        return replace(clock, paused_at=at)
    if action == "resume" and clock.paused_at:
        pause = at - clock.paused_at
        return RoundClock(clock.started_at + pause, clock.ends_at and clock.ends_at + pause)
    if action == "extend" and clock.ends_at:
        return replace(clock, ends_at=max(clock.ends_at, clock.paused_at or at) + span)
    return None
