"""The registry of the kinds of stream: how each is named, decoded, evolved and projected.

Workers, rebuilds and integrity checks reach every stream through here, so a new kind needs only
an entry in `KINDS`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from msgspec.structs import replace

from mus.app.core import stored_match
from mus.app.core.read_models import ReadModel, project_match, project_tournament
from mus.association.events import AssociationEvent
from mus.association.evolve import evolve as evolve_association
from mus.association.state import Association
from mus.audit.chain import Record
from mus.audit.encoding import ASSOCIATION_CODEC, MATCH_CODEC, TOURNAMENT_CODEC, Codec
from mus.rules.text import Reader
from mus.tournament import decider
from mus.tournament.events import Event, FixtureSettled, TableAssigned, TournamentCreated
from mus.tournament.memo import Memo
from mus.tournament.state import Tournament


class State(Protocol):
    """What the state of any kind of stream must tell."""

    @property
    def erasures(self) -> int:
        """How many of its events have erased texts."""


S = TypeVar("S", bound=State)
E = TypeVar("E")


@dataclass(frozen=True, eq=False)
class StreamKind(Generic[S, E]):
    id_pattern: re.Pattern[str]
    codec: Codec[E]
    evolve: Callable[[S | None, E, Record], S]
    project: Callable[[S, Reader, Memo], ReadModel]
    events_cached: int
    """A process keeps the states of streams that add up to this many events."""

    def matches(self, stream: str) -> bool:
        """Say whether this has the form of an id of this kind."""
        return self.id_pattern.fullmatch(stream) is not None


def _evolve_tournament(state: Tournament | None, event: Event, record: Record) -> Tournament:
    """Evolve the state, and note the times that only an event's record has."""
    state = decider.evolve(state, event)
    if isinstance(event, TableAssigned) and event.table:
        return replace(state, called_at=state.called_at.set(event.match, record.at))
    if isinstance(event, FixtureSettled) and event.match not in state.settled_at:
        return replace(state, settled_at=state.settled_at.set(event.match, record.at))
    if isinstance(event, TournamentCreated):
        return replace(state, created_at=record.at)
    return state


TOURNAMENT = StreamKind(
    id_pattern=re.compile(r"t[0-9a-z]{11}"),
    codec=TOURNAMENT_CODEC,
    evolve=_evolve_tournament,
    project=project_tournament,
    events_cached=250_000,
)
MATCH = StreamKind(
    id_pattern=re.compile(r"f[0-9a-z]{11}|t[0-9a-z]{11}-m[0-9]{1,9}"),
    codec=MATCH_CODEC,
    evolve=stored_match.evolve,
    project=project_match,
    events_cached=100_000,
)
ASSOCIATION: StreamKind[Association, AssociationEvent] = StreamKind(
    id_pattern=re.compile(r"a[0-9a-z]{11}"),
    codec=ASSOCIATION_CODEC,
    evolve=lambda state, event, _record: evolve_association(state, event),
    project=lambda *_: ReadModel(),  # Its tables are written with its events.
    events_cached=250_000,
)
KINDS: tuple[StreamKind[Any, Any], ...] = (TOURNAMENT, MATCH, ASSOCIATION)


class UnknownStream(Exception):
    def __init__(self, stream: str) -> None:
        super().__init__(f"{stream} is of a kind of stream that this release does not know")


def kind_of(stream: str) -> StreamKind[Any, Any]:
    """The kind of a stored stream. One of no known kind is never taken for another."""
    for kind in KINDS:
        if kind.matches(stream):
            return kind
    raise UnknownStream(stream)
