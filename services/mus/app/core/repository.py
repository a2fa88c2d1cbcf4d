"""From a stream's events to its state, without reading the stream twice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from mus.app.core.cache import Recent
from mus.audit.chain import GENESIS, BrokenHistory, Record, checked
from mus.audit.encoding import Codec
from mus.store.events import EventStore
from mus.store.streams import Progress

S = TypeVar("S")
E = TypeVar("E")


class Snapshot(Struct, Generic[S], frozen=True):
    """A stream's state at `version`. A stream with no events has no state."""

    stream: str
    state: S | None = None
    version: int = 0
    head: bytes = GENESIS

    @property
    def now(self) -> S:
        """The state of a stream that is known to exist."""
        assert self.state is not None, f"{self.stream} has no events"
        return self.state


def whole(snapshot: Snapshot[S], progress: Progress) -> Snapshot[S]:
    """A chain cannot show that its end was cut off, but the count of its appends can."""
    if snapshot.version < progress.version:
        raise BrokenHistory(snapshot.stream, snapshot.version + 1, "is missing")
    return snapshot


class Repository(Generic[S, E]):
    """Keeps states per process. They are immutable, so requests share them without locks."""

    def __init__(
        self,
        store: EventStore,
        codec: Codec[E],
        step: Callable[[S | None, E, Record], S],
        *,
        events_kept: int,
    ) -> None:
        self.codec = codec
        self.step = step
        self._store = store
        self._cache: Recent[str, Snapshot[S]] = Recent(events_kept)

    def current(self, stream: str) -> Snapshot[S]:
        known = self.known(stream)
        if known.version == 0:
            return self.keep(self.replay(stream))
        return self.catch_up(known, list(self._store.read(stream, first=known.version)))

    def several(self, streams: Iterable[str]) -> dict[str, Snapshot[S]]:
        known = [self.known(stream) for stream in streams]
        tails = self._store.tails({snapshot.stream: snapshot.version for snapshot in known})
        return {
            snapshot.stream: self.catch_up(snapshot, tails[snapshot.stream]) for snapshot in known
        }

    def at(self, stream: str, version: int) -> Snapshot[S]:
        known = self.known(stream)
        start = known if known.version <= version else Snapshot(stream)
        return self.fold(start, self._store.read(stream, start.version + 1, version))

    def replay(self, stream: str) -> Snapshot[S]:
        """From the first event, trusting nothing in memory."""
        return self.fold(Snapshot(stream), self._store.read(stream))

    def known(self, stream: str) -> Snapshot[S]:
        return self._cache.get(stream) or Snapshot(stream)

    def catch_up(self, known: Snapshot[S], tail: Sequence[Record]) -> Snapshot[S]:
        """`tail` starts with the last event known, which shows that it is still the same stream."""
        if known.version == 0:
            return self.keep(self.fold(known, tail))
        if not tail or tail[0].hash != known.head:
            return self.keep(self.replay(known.stream))
        return self.keep(self.fold(known, tail[1:]))

    def keep(self, snapshot: Snapshot[S]) -> Snapshot[S]:
        if snapshot.version:
            self._cache.put(snapshot.stream, snapshot, weight=snapshot.version)
        return snapshot

    def fold(self, start: Snapshot[S], records: Iterable[Record]) -> Snapshot[S]:
        state, last = start.state, None
        for last in checked(records, start.version, start.head):
            state = self.step(state, self.codec.decode(last), last)
        return Snapshot(start.stream, state, last.version, last.hash) if last else start

    def history(self, stream: str, last: int) -> list[tuple[Record, E]]:
        records = checked(self._store.read(stream, last=last))
        return [(record, self.codec.decode(record)) for record in records]
