"""Indexes of a tournament's matches, which `hall`, `schedule` and `diary` keep in step."""

from msgspec import Struct

from mus.tournament.persistent import Map
from mus.tournament.timetable import Timetable


class Turn(Struct, frozen=True, order=True, gc=False):
    """A live match's place in the queue for tables: turns sort in order of play."""

    round: int
    number: int
    match: str
    pairs: tuple[str, str]
    stage: int


class Hall(Struct, frozen=True):
    """Indexes over the live matches, so that no command reads every fixture."""

    seated: Map[int, str] = Map()
    last_seated: Map[int, str] = Map()
    turns: Map[str, tuple[Turn, ...]] = Map()
    """Each pair's live matches."""

    engaged: Map[str, tuple[str, ...]] = Map()
    """Each pair's matches that are at a table or being played."""


class Schedule(Struct, frozen=True):
    """Indexes of the matches' ids, so that no page reads every fixture."""

    paths: Map[str, tuple[str, ...]] = Map()
    """By pair, as they were drawn. Void ones are left out."""

    void: Map[int, str] = Map()
    """By number."""

    reported: tuple[str, ...] = ()
    """The live matches for which a pair has reported a result, and the disputed ones."""

    latest: tuple[str, ...] = ()
    """The last few that got a result, newest first. They may have lost it since."""


class Diary(Struct, frozen=True):
    """When the matches are to be played."""

    timetables: Map[int, tuple[Timetable, ...]] = Map()
    """By stage, in order of their first rounds."""

    dates: Map[str, tuple[str, ...]] = Map()
    """The live matches by their date."""

    proposed: tuple[str, ...] = ()
    """The matches, not yet begun, for which a pair has proposed a date."""

    now: str | None = None
    """The time that the tournament was last told. The decider has no clock of its own."""
