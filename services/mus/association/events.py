"""The events of an association. They are stored, so no name or field is ever changed.

None holds a person's name, even by a text of its own: a person is called as their players are.
"""

from msgspec import Struct

from mus.association.past import PastPair, PastResult
from mus.association.seasons.terms import Counting, Season
from mus.rules.text import TextRef


class AssociationEvent(Struct, frozen=True):
    pass


class AssociationFounded(AssociationEvent, frozen=True):
    id: str
    name: TextRef


class AssociationRenamed(AssociationEvent, frozen=True):
    name: TextRef


class AssociationTextsErased(AssociationEvent, frozen=True):
    texts: tuple[TextRef, ...]


class TournamentTakenIn(AssociationEvent, frozen=True):
    tournament: str


class TournamentReleased(AssociationEvent, frozen=True):
    """The tournament is the association's no more, and its players are nobody's."""

    tournament: str


class Identification(Struct, frozen=True, array_like=True):
    player: str
    person: str
    name: TextRef
    """The player's name at the time. If that is changed, the link is judged again."""


class PlayersLinked(AssociationEvent, frozen=True):
    """Players were recognised by their names. A person not seen before is a new one."""

    links: tuple[Identification, ...]


class PlayersUnlinked(AssociationEvent, frozen=True):
    """Their names were erased, or changed to ones that leave a doubt."""

    players: tuple[str, ...]


class PlayerIdentified(AssociationEvent, frozen=True):
    """The secretary said who a player is."""

    link: Identification


class PeopleMerged(AssociationEvent, frozen=True):
    person: str
    into: str


class PersonSplit(AssociationEvent, frozen=True):
    person: str
    players: tuple[str, ...]
    into: str
    """The new person whom those players are."""


class RegroupingUndone(AssociationEvent, frozen=True):
    number: int
    followers: tuple[str, ...] = ()
    """Players linked since by a spelling that the change had brought. They go back too."""


class PersonErased(AssociationEvent, frozen=True):
    person: str


class ImportBegun(AssociationEvent, frozen=True):
    """A file of past results was imported. The events that follow hold its results."""

    number: int
    at: str


class PastResultsAdded(AssociationEvent, frozen=True):
    """Some of the latest import's results, with the pairs that their tournament lacked."""

    tournament: str
    name: TextRef
    pairs: tuple[PastPair, ...]
    results: tuple[PastResult, ...]


class ImportTakenBack(AssociationEvent, frozen=True):
    number: int


class SeasonDefined(AssociationEvent, frozen=True):
    """A season was made, or its terms were changed."""

    season: Season


class SeasonRemoved(AssociationEvent, frozen=True):
    season: str


class TournamentCounted(AssociationEvent, frozen=True):
    tournament: str
    counting: Counting | None
    """None if it counts towards no season any more."""


EVENT_TYPES: tuple[type[AssociationEvent], ...] = tuple(AssociationEvent.__subclasses__())
