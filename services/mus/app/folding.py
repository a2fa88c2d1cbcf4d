"""From a stream's events to its state, without reading the stream twice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from mus.app.recent import Recent
from mus.audit.chain import GENESIS, BrokenHistory, Record, checked
from mus.audit.encoding import Codec
from mus.store.events import EventStore
from mus.store.streams import Progress

S = TypeVar("S")
E = TypeVar("E")


class Folded(Struct, Generic[S], frozen=True):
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


def whole(folded: Folded[S], progress: Progress) -> Folded[S]:
    """A chain cannot show that its end was cut off, but the count of its appends can."""
    if folded.version < progress.version:
        raise BrokenHistory(folded.stream, folded.version + 1, "is missing")
    return folded


class Folds(Generic[S, E]):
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
        self._cache: Recent[str, Folded[S]] = Recent(events_kept)

    def current(self, stream: str) -> Folded[S]:
        known = self.known(stream)
        if known.version == 0:
            return self.keep(self.replay(stream))
        return self.catch_up(known, list(self._store.read(stream, first=known.version)))

    def several(self, streams: Iterable[str]) -> dict[str, Folded[S]]:
        known = [self.known(stream) for stream in streams]
        tails = self._store.tails({folded.stream: folded.version for folded in known})
        return {folded.stream: self.catch_up(folded, tails[folded.stream]) for folded in known}

    def at(self, stream: str, version: int) -> Folded[S]:
        known = self.known(stream)
        start = known if known.version <= version else Folded(stream)
        return self.fold(start, self._store.read(stream, start.version + 1, version))

    def replay(self, stream: str) -> Folded[S]:
        """From the first event, trusting nothing in memory."""
        return self.fold(Folded(stream), self._store.read(stream))

    def known(self, stream: str) -> Folded[S]:
        return self._cache.get(stream) or Folded(stream)

    def catch_up(self, known: Folded[S], tail: Sequence[Record]) -> Folded[S]:
        """`tail` starts with the last event known, which shows that it is still the same stream."""
        if known.version == 0:
            return self.keep(self.fold(known, tail))
        if not tail or tail[0].hash != known.head:
            return self.keep(self.replay(known.stream))
        return self.keep(self.fold(known, tail[1:]))

    def keep(self, folded: Folded[S]) -> Folded[S]:
        if folded.version:
            self._cache.put(folded.stream, folded, weight=folded.version)
        return folded

    def fold(self, start: Folded[S], records: Iterable[Record]) -> Folded[S]:
        state, last = start.state, None
        for last in checked(records, start.version, start.head):
            state = self.step(state, self.codec.decode(last), last)
        return Folded(start.stream, state, last.version, last.hash) if last else start

    def history(self, stream: str, last: int) -> list[tuple[Record, E]]:
        records = checked(self._store.read(stream, last=last))
        return [(record, self.codec.decode(record)) for record in records]
