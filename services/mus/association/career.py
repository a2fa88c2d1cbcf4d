"""What one person has played: their entries, their matches, and with and against whom."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date

from msgspec import Struct

from mus.association.facts import Part


class CareerTotals(Struct, frozen=True):
    """A walkover is no match played, and so no win."""

    tournaments: int = 0
    matches: int = 0
    wins: int = 0
    titles: int = 0
    last_tournament: str | None = None


class CareerEntry(Struct, frozen=True):
    """A person's place in one pair of one tournament."""

    player: str
    entered_as: str
    part: Part
    pair: str
    place: int | None
    tournament: str
    name: str
    day: date
    private: bool
    verified: bool
    partners: list[str]


class CareerMatch(Struct, frozen=True):
    """A result, as one of its players has it."""

    id: str
    tournament: str
    name: str
    day: date
    player: str
    ours: list[str]
    theirs: list[str]
    games_won: int
    games_lost: int
    won: bool
    walkover: bool
    verified: bool

    @property
    def partners(self) -> list[str]:
        return [each for each in self.ours if each != self.player]


class SharedRecord(Struct, frozen=True):
    """A person's matches with, or against, another. The wins are the first one's."""

    person: str
    name: str
    matches: int
    wins: int


def shared_records(
    meetings: Iterable[tuple[CareerMatch, Iterable[str | None]]], names: Mapping[str, str]
) -> list[SharedRecord]:
    """Add up the matches by the people who go with each. Most matches come first."""
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for match, people in meetings:
        known = {each for each in people if each and each in names and not match.walkover}
        played.update(known)
        won.update(known if match.won else ())
    records = (SharedRecord(each, names[each], count, won[each]) for each, count in played.items())
    return sorted(records, key=lambda it: (-it.matches, -it.wins, it.name, it.person))
