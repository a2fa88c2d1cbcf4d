"""What an association keeps of a tournament: its players, their places and its results."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec import Struct

from mus.rules.events import Player
from mus.rules.text import TextRef
from mus.tournament.fixture import Fixture
from mus.tournament.pair import Pair
from mus.tournament.standings.ranking import final_ranking, stage_tables
from mus.tournament.state import Tournament

Part = Literal["playing", "replaced", "reserve"]
"""`replaced` after playing a match; `reserve` is anyone else who has not played."""


class TournamentFacts(Struct, frozen=True):
    id: str
    name: str
    day: date
    private: bool = False
    finished: bool = True
    verified: bool = True
    """False if it has no history that could be checked."""


class PlayerFacts(Struct, frozen=True):
    id: str
    pair: str
    name_ref: TextRef
    name: str | None
    """None once it is erased."""

    part: Part = "playing"
    place: int | None = None
    """The pair's final rank, if the tournament is finished and they took part."""

    penalty: Literal["disqualified", "annulled"] | None = None


class ResultFacts(Struct, frozen=True):
    id: str
    number: int
    """Orders the results of a tournament that have the same time."""

    played_at: datetime
    day: date
    pairs: tuple[str, str]
    players: tuple[tuple[str, ...], tuple[str, ...]]
    """By side: the two who began, then any who came in."""

    games: tuple[int, int]
    winner: int | None
    walkover: bool = False


def result_of(state: Tournament, fixture: Fixture) -> ResultFacts | None:
    """A match's result, if it has one that counts. A correction leaves its date as it was."""
    if (outcome := fixture.outcome) is None or fixture.status == "void":
        return None
    settled_at = state.settled_at.get(fixture.id, state.created_at)
    announced = fixture.scheduled_at or state.announcement.starts_at
    played_at = datetime.fromisoformat(announced or settled_at)
    return ResultFacts(
        id=fixture.id,
        number=fixture.number,
        played_at=played_at,
        day=local_day(state, played_at),
        pairs=fixture.pairs,
        players=_sides(state, fixture),
        games=outcome.games,
        winner=outcome.winner,
        walkover=bool(outcome.absent),
    )


def local_day(state: Tournament, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(state.timezone) if state.timezone else UTC).date()


def places_in(state: Tournament) -> dict[str, int]:
    """Each pair's final rank, once the tournament is finished."""
    if state.status != "finished":
        return {}
    return {pair: rank for rank, pair, _ in final_ranking(state, stage_tables(state))}


def penalty_of(pair: Pair) -> Literal["disqualified", "annulled"] | None:
    return "disqualified" if pair.disqualified else "annulled" if pair.annulled else None


def parts_in(state: Tournament, pair: Pair) -> Iterator[tuple[Player, Part]]:
    """Everyone whom a pair has named, and what part they have had."""
    if pair.removal:
        return
    yield from ((player, "playing") for player in pair.known_players)
    results = (result_of(state, each) for each in state.path(pair.id) if pair.former_players)
    played = {p for it in results if it and not it.walkover for side in it.players for p in side}
    for player in {each.id: each for each in pair.bench}.values():
        if player not in pair.players:
            yield player, "replaced" if player.id in played else "reserve"


def _sides(state: Tournament, fixture: Fixture) -> tuple[tuple[str, ...], tuple[str, ...]]:
    seats = [player.id for player in fixture.lineup or fixture.billed or state.lineup(fixture)]
    first, second = seats[0::2], seats[1::2]
    for relief in fixture.reliefs:
        (first if relief.player.id in first else second).append(relief.substitute.id)
    return tuple(dict.fromkeys(first)), tuple(dict.fromkeys(second))
