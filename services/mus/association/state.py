"""An association as its events leave it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from mus.association.past import PastYears
from mus.association.seasons.terms import Counting, Season
from mus.rules.refusal import NotFound
from mus.rules.text import TextRef
from mus.tournament.persistent import Map


def tournament_of(player: str) -> str:
    """A player's id is their tournament's, a dash and a last part."""
    return player.rpartition("-")[0]


def no_person(text: str) -> NotFound:
    return NotFound("person_not_found", "there is no such person", id=text[:64])


def no_player(text: str) -> NotFound:
    return NotFound("player_not_found", "there is no player {id} here", id=text[:64])


def no_season(text: str) -> NotFound:
    return NotFound("season_not_found", "this association has no such season", id=text[:64])


class PersonLink(Struct, frozen=True, gc=False):
    person: str
    name: TextRef
    order: int
    """Rises with each link made or moved. A person is called as their earliest player is."""


class Person(Struct, frozen=True):
    players: frozenset[str] = frozenset()
    merged_into: str | None = None


class Regrouping(Struct, frozen=True):
    """A merge, a split or an answer of the secretary's, with what it takes to undo it."""

    number: int
    kind: Literal["merge", "split", "answer"]
    source: str | None
    target: str
    before: Mapping[str, PersonLink | None]
    """The link that each player had who was moved."""

    undone: bool = False


class Association(Struct, frozen=True):
    id: str
    name: TextRef
    tournaments: Map[str, Mapping[str, PersonLink]] = Map()
    """Each of its tournaments, with the links of that one's players."""

    people: Map[str, Person] = Map()
    """Nobody is taken out, so that no id is used twice. One without players is not shown."""

    released: Map[str, frozenset[str]] = Map()
    """The people whom each tournament had when it left."""

    regroupings: tuple[Regrouping, ...] = ()
    past: PastYears = PastYears()
    links_made: int = 0
    erasures: int = 0
    seasons: Mapping[str, Season] = {}
    """Oldest first."""

    seasons_made: int = 0
    countings: Map[str, Counting] = Map()
    """By tournament."""

    def link(self, player: str) -> PersonLink | None:
        return self.tournaments.get(tournament_of(player), {}).get(player)

    def person(self, person_id: str) -> Person:
        person = self.people.get(person_id)
        if person is None or not person.players:
            raise no_person(person_id)
        return person

    def season(self, season_id: str) -> Season:
        if season_id not in self.seasons:
            raise no_season(season_id)
        return self.seasons[season_id]

    def weights_in(self, season: str) -> dict[str, int]:
        """A season's tournaments, each with its weight."""
        return {key: it.weight for key, it in self.countings.items() if it.season == season}

    def entries_of(self, person_id: str) -> int:
        return len(self.people.get(person_id, Person()).players)

    def survivor(self, person_id: str) -> str:
        """The person whom this one is today, after any merges."""
        while (person := self.people.get(person_id)) and person.merged_into:
            person_id = person.merged_into
        return person_id

    def left_with(self, person_id: str) -> list[str]:
        """The tournaments that had this person when they left, and have not come back."""
        gone = (each for each in self.released if each not in self.tournaments)
        return sorted(it for it in gone if person_id in map(self.survivor, self.released[it]))

    def new_person(self, others: int = 0) -> str:
        """The id of the next person, after `others` who are being made with them."""
        return f"{self.id}-p{len(self.people) + others + 1}"

    def can_undo(self, regrouping: Regrouping) -> bool:
        """Whether its players are still where it put them, and have someone to go back to."""
        links = [link for link in map(self.link, regrouping.before) if link]
        source = self.people.get(regrouping.source or "")
        source_is_gone = regrouping.kind != "merge" and source and source.merged_into
        unmoved = {link.person for link in links} == {regrouping.target}
        return unmoved and not regrouping.undone and not source_is_gone
