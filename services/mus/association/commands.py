"""What may be asked of an association."""

from msgspec import Struct

from mus.association.past import PastPair, PastResult
from mus.rules.text import TextRef


class AssociationCommand(Struct, frozen=True):
    pass


class FoundAssociation(AssociationCommand, frozen=True):
    id: str
    name: TextRef


class RenameAssociation(AssociationCommand, frozen=True):
    name: TextRef


class NoteErasedTexts(AssociationCommand, frozen=True):
    texts: tuple[TextRef, ...]


class TakeIn(AssociationCommand, frozen=True):
    tournament: str


class ReleaseTournament(AssociationCommand, frozen=True):
    tournament: str


class Arrival(Struct, frozen=True):
    """A player whose name has yet to be recognised."""

    player: str
    name: TextRef
    spelling: str | None
    """See `names.spelling_of`. None if the name is erased."""

    playing: bool = True
    """Not a reserve, nor replaced."""

    respelt: bool = False
    """It is linked already, under a name that is spelt the same."""


class RecognisePlayers(AssociationCommand, frozen=True):
    arrivals: tuple[Arrival, ...]
    spellings: dict[str, tuple[str, ...]]
    """All the ways in which each known person's name is spelt."""

    playing: frozenset[str] = frozenset()
    """The players of those tournaments who are no reserves, nor replaced."""


class Carrying(Struct, frozen=True):
    player: str
    name: TextRef
    earlier: str
    """The player that they were in the tournament where they qualified."""


class CarryPlayers(AssociationCommand, frozen=True):
    """Link qualifiers to the people that they were. Any others are left to their names."""

    players: tuple[Carrying, ...]


class IdentifyPlayer(AssociationCommand, frozen=True):
    player: str
    name: TextRef
    person: str | None
    """None for a new one."""


class MergePeople(AssociationCommand, frozen=True):
    person: str
    into: str


class SplitPerson(AssociationCommand, frozen=True):
    person: str
    players: tuple[str, ...]


class UndoRegrouping(AssociationCommand, frozen=True):
    number: int
    spellings: dict[str, str] = {}
    """By player: the spelling of each player of the person whom the change moved players to."""


class BeginImport(AssociationCommand, frozen=True):
    at: str


class AddPastResults(AssociationCommand, frozen=True):
    tournament: str
    name: TextRef
    pairs: tuple[PastPair, ...]
    results: tuple[PastResult, ...]


class TakeBackImport(AssociationCommand, frozen=True):
    number: int


class DefineSeason(AssociationCommand, frozen=True):
    season: str | None
    """None for a new one."""

    name: TextRef
    points: tuple[int, ...]
    best: int | None = None


class RemoveSeason(AssociationCommand, frozen=True):
    season: str


class CountTournament(AssociationCommand, frozen=True):
    tournament: str
    season: str | None
    weight: int | None = None
    """In hundredths. None leaves it as it is."""


class ErasePerson(AssociationCommand, frozen=True):
    person: str
