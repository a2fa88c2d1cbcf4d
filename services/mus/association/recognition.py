"""Link players to people by their names, wherever that leaves no doubt."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from mus.association.commands import Arrival, RecognisePlayers
from mus.association.events import AssociationEvent, Identification, PlayersLinked, PlayersUnlinked
from mus.association.names import NameIndex, is_full
from mus.association.state import Association, tournament_of

DoubtKind = Literal["lone_name", "namesake", "near_miss"]
T = TypeVar("T")

PLAYERS_AN_EVENT = 100
"""Every reader of a stream fetches its last event again, so none may be long."""


class Doubt(Struct, frozen=True):
    """Why a name is put to the secretary, and whom it might mean."""

    kind: DoubtKind
    candidates: frozenset[str]


def judge(index: NameIndex, spelling: str, taken: Container[str] = ()) -> str | Doubt | None:
    """Give the person of this name, or a doubt, or None if nobody has a name like it.

    `taken` are those who play in the same tournament already, so this may be a namesake.
    """
    same = index.called(spelling)
    if not is_full(spelling):
        return Doubt("lone_name", same | index.resembling(spelling))
    if len(same) > 1 or any(person in taken for person in same):
        return Doubt("namesake", same)
    if same:
        return min(same)
    near = index.resembling(spelling)
    return Doubt("near_miss", near) if near else None


def people_playing(state: Association, players: Iterable[str]) -> dict[str, set[str]]:
    """The people whom these players are, by tournament. Any other tournament has nobody."""
    playing = defaultdict(set)
    for player in players:
        if link := state.link(player):
            playing[tournament_of(player)].add(link.person)
    return playing


def recognise(state: Association, command: RecognisePlayers) -> list[AssociationEvent]:
    recognition = _Recognition(state, command)
    links, unlinked = [], []
    for each in command.arrivals:
        if tournament_of(each.player) not in state.tournaments:
            continue
        if person := recognition.person_for(each):
            links.append(Identification(each.player, person, each.name))
        elif state.link(each.player):
            unlinked.append(each.player)
    return [*map(PlayersUnlinked, _batches(unlinked)), *map(PlayersLinked, _batches(links))]


def _batches(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    for start in range(0, len(items), PLAYERS_AN_EVENT):
        yield tuple(items[start : start + PLAYERS_AN_EVENT])


class _Recognition:
    """Judges names in turn, so that a person made for one is known to the next."""

    def __init__(self, state: Association, command: RecognisePlayers) -> None:
        self._state = state
        self._index = NameIndex(command.spellings.items())
        self._made = 0
        settled = command.playing - {each.player for each in command.arrivals}
        self._playing = people_playing(state, settled)

    def person_for(self, arrival: Arrival) -> str | None:
        if arrival.spelling is None:
            return None
        playing = self._playing[tournament_of(arrival.player)] if arrival.playing else set()
        person = self._choose(arrival, judge(self._index, arrival.spelling, playing))
        if person:
            self._index.add(person, arrival.spelling)
            playing.add(person)
        return person

    def _choose(self, arrival: Arrival, verdict: str | Doubt | None) -> str | None:
        """A player whose name was mended stays who they were, if the new name allows it."""
        link = self._state.link(arrival.player)
        if link and arrival.respelt:
            return link.person
        if isinstance(verdict, Doubt):
            return link.person if link and link.person in verdict.candidates else None
        if verdict:
            return verdict
        if link and len(self._state.people[link.person].players) == 1:
            return link.person
        self._made += 1
        return self._state.new_person(self._made - 1)
