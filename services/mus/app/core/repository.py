"""Load a stream's state, reading only the events that the process has not seen yet."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Generic

from msgspec import Struct

from mus.app.core.cache import BoundedCache
from mus.app.core.ids import scope_of
from mus.app.core.kinds import E, S, StreamKind
from mus.app.core.shared_work import SharedWork
from mus.app.core.slices import sliced
from mus.app.core.texts import TextCache
from mus.audit.chain import GENESIS, BrokenHistory, Record, checked
from mus.store.events import PAGE, EventStore
from mus.store.streams import Progress
from mus.store.viewers import is_viewing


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
    """Refuse a snapshot with fewer events than were appended: a chain cannot show a cut end."""
    if snapshot.version < progress.version:
        raise BrokenHistory(snapshot.stream, snapshot.version + 1, "is missing")
    return snapshot


class Repository(Generic[S, E]):
    """Caches one kind's snapshots. They are immutable, so requests share them without locks."""

    def __init__(self, kind: StreamKind[S, E], store: EventStore, texts: TextCache) -> None:
        self.kind = kind
        self.codec = kind.codec
        self._store = store
        self._texts = texts
        self._loads = SharedWork()
        self._cache: BoundedCache[str, Snapshot[S]] = BoundedCache(
            kind.events_cached, lambda snapshot: snapshot.version
        )

    def current(self, stream: str) -> Snapshot[S]:
        """Viewers share a long catching up, or each would build a state of its own.

        A write does not join them: it may hold the connection that they are waiting for.
        """
        known = self.known(stream)
        if known.version > 0:
            records = self._store.read(stream, first=known.version)
            tail = list(islice(records, PAGE))
            if len(tail) < PAGE or not is_viewing():
                return self.catch_up(known, [*tail, *records])
        load = partial(self._load, stream)
        return self._loads.result(stream, "load", load) if is_viewing() else load()

    def _load(self, stream: str) -> Snapshot[S]:
        known = self.known(stream)
        return self.catch_up(known, sliced(self._store.read(stream, first=known.version)))

    def several(self, streams: Iterable[str]) -> dict[str, Snapshot[S]]:
        """The current snapshots of these streams, in one round trip."""
        known = [self.known(stream) for stream in streams]
        tails = self._store.tails({each.stream: each.version for each in known})
        return {each.stream: self.catch_up(each, tails[each.stream]) for each in known}

    def at(self, stream: str, version: int) -> Snapshot[S]:
        """The stream as it was at a version.

        It is first caught up with, so that a name erased since is not shown in its past.
        """
        current = self.current(stream)
        return current if current.version == version else self.advance(stream, version)

    def advance(self, stream: str, version: int) -> Snapshot[S]:
        """Fold up to a version and no further, from the cached snapshot if that is not past it."""
        known = self.known(stream)
        start = known if known.version <= version else Snapshot(stream)
        return self.fold(start, sliced(self._store.read(stream, start.version + 1, version)))

    def replay(self, stream: str) -> Snapshot[S]:
        """Fold from the first event, trusting nothing in memory."""
        return self.fold(Snapshot(stream), sliced(self._store.read(stream)))

    def checked_through(self, stream: str) -> Snapshot[S]:
        """As `replay`, but use the cached state if the stored chain, checked whole, leads to it."""
        known = self.known(stream)
        last = deque(checked(sliced(self._store.read(stream, last=known.version))), maxlen=1)
        if not last or last[0].hash != known.head:
            return self.replay(stream)
        return self.fold(known, sliced(self._store.read(stream, known.version + 1)))

    def known(self, stream: str) -> Snapshot[S]:
        """The cached snapshot, which may be out of date; an empty one if there is none."""
        return self._cache.get(stream) or Snapshot(stream)

    def catch_up(self, known: Snapshot[S], tail: Iterable[Record]) -> Snapshot[S]:
        """Fold a tail that starts with the last event known, which shows that it still fits."""
        records = iter(tail)
        if known.version > 0:
            first = next(records, None)
            if first is None or first.hash != known.head:
                self._texts.forget(scope_of(known.stream))
                return self.keep(self.replay(known.stream))
        caught_up = self.fold(known, records)
        return known if caught_up is known else self.keep(caught_up)

    def keep(self, snapshot: Snapshot[S]) -> Snapshot[S]:
        """Cache a snapshot whose events are all committed."""
        if snapshot.state is not None:
            self._report_erasures(snapshot)
            self._cache.put(snapshot.stream, snapshot)
        return snapshot

    def fold(self, start: Snapshot[S], records: Iterable[Record]) -> Snapshot[S]:
        """Apply stored events, checking their chain."""
        state, last = start.state, None
        evolve, decode = self.kind.evolve, self.codec.decode
        for last in checked(records, start.version, start.head):
            state = evolve(state, decode(last), last)
        if last is None:
            return start
        return self._report_erasures(Snapshot(start.stream, state, last.version, last.hash))

    def history(self, stream: str, last: int) -> list[tuple[Record, E]]:
        return list(self.events(stream, last))

    def events(self, stream: str, last: int) -> Iterator[tuple[Record, E]]:
        """As `history`, one at a time."""
        records = checked(sliced(self._store.read(stream, last=last)))
        return ((record, self.codec.decode(record)) for record in records)

    def _report_erasures(self, snapshot: Snapshot[S]) -> Snapshot[S]:
        if erasures := snapshot.now.erasures:
            self._texts.note_erasures(scope_of(snapshot.stream), erasures)
        return snapshot
