"""Collect all that one request writes, and store it together or not at all."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from enum import Enum, auto
from typing import Any, Generic

from msgspec.structs import replace

from mus.app.core.clock import timestamp
from mus.app.core.context import RequestContext
from mus.app.core.ids import GRANT_PREFIX, new_id, scope_of
from mus.app.core.kinds import E, S
from mus.app.core.mirrored import require_local
from mus.app.core.repository import Repository, Snapshot
from mus.audit.chain import Record, link, text_ref
from mus.rules.text import TextRef
from mus.store.database import Lock
from mus.store.events import NOTHING, KeyedRequest, Preconditions
from mus.store.grants import Grant, Role
from mus.store.redis_client import APPENDED
from mus.store.texts import StoredText

SALT_BYTES = 16


class Isolation(Enum):
    """How a unit of work is kept from deciding on a state that is out of date."""

    CACHED = auto()
    """It reads from the process's cache, and the append checks that the cache was right."""
    OPTIMISTIC = auto()
    """It reads from Postgres, and the append fails if another writer took a version."""
    LOCKED = auto()
    """It holds its scope's lock, in a transaction, from before it reads anything."""


class LockNeeded(Exception):
    """The work must be run again under the scope's lock. Nothing was stored."""


class StreamWriter(Generic[S, E]):
    """A stream, with the events that are about to be appended to it."""

    def __init__(
        self, repository: Repository[S, E], snapshot: Snapshot[S], actor: str, at: str
    ) -> None:
        self.repository = repository
        self.snapshot = snapshot
        self.base = snapshot
        self.records: list[Record] = []
        self._actor = actor
        self._at = at

    @property
    def state(self) -> S:
        return self.snapshot.now

    def add(self, events: Iterable[E]) -> None:
        for event in events:
            record = self._seal(event)
            state = self.repository.kind.evolve(self.snapshot.state, event, record)
            self.snapshot = Snapshot(record.stream, state, record.version, record.hash)
            self.records.append(record)

    def _seal(self, event: E) -> Record:
        stream, version = self.snapshot.stream, self.snapshot.version + 1
        kind, schema, body = self.repository.codec.encode(event)
        salt = secrets.token_bytes(SALT_BYTES)
        record = Record(stream, version, kind, schema, self._at, self._actor, salt, body, b"")
        return replace(record, hash=link(self.snapshot.head, record))


class UnitOfWork:
    """The events, texts and grants that one request adds to one scope."""

    def __init__(
        self, context: RequestContext, scope: str, isolation: Isolation, stack: ExitStack
    ) -> None:
        self.context = context
        self.service = context.service
        self.scope = scope
        self.isolation = isolation
        self.urgent = isolation is Isolation.LOCKED
        """Whether a worker is woken at once, rather than together with other moves."""
        self.streams: dict[str, StreamWriter[Any, Any]] = {}
        self.granted: list[Grant] = []
        self.regranted: list[Grant] = []
        """Sign-ups' grants, as they are once they belong to a pair."""
        self.revoked: list[str] = []
        self._stack = stack
        self._texts: list[StoredText] = []
        self._also: list[Callable[[], None]] = []
        if isolation is Isolation.LOCKED:
            stack.enter_context(self.service.database.transaction())
            self.service.database.lock(Lock.WRITING, scope)
        self.now = self.service.clock.now()

    def require_lock(self) -> None:
        """Have the handler run the work again under the lock, unless that is held already."""
        if self.isolation is not Isolation.LOCKED:
            raise LockNeeded

    def stream(self, repository: Repository[S, E], snapshot: Snapshot[S]) -> StreamWriter[S, E]:
        writer = StreamWriter(repository, snapshot, self.context.actor, timestamp(self.now))
        return self.streams.setdefault(snapshot.stream, writer)

    def text(self, content: str) -> TextRef:
        """Add a name or a reason, and give the reference by which an event holds it."""
        salt = secrets.token_bytes(SALT_BYTES)
        self._texts.append(StoredText(text_ref(salt, content), salt, content))
        return self._texts[-1].ref

    def optional_text(self, content: str | None) -> TextRef | None:
        return None if content is None else self.text(content)

    def grant(
        self,
        role: Role,
        *,
        table: int | None = None,
        pair: str | None = None,
        match: str | None = None,
        seat: int | None = None,
        label: TextRef | None = None,
    ) -> str:
        """Add a grant in this scope, and give its id."""
        grant = Grant(new_id(GRANT_PREFIX), role, self.scope, table, pair, match, seat, label)
        self.granted.append(grant)
        return grant.id

    def give_to_pairs(self, pairs: Mapping[str, str]) -> None:
        """Turn each of these sign-ups' grants into that of a pair."""
        self.regranted += [Grant(id_, "pair", self.scope, pair=pair) for id_, pair in pairs.items()]
        self.also_store(lambda: self.service.grants.give_to_pairs(pairs, self.context.actor))

    def revoke(self, grant_id: str) -> None:
        self.require_lock()
        self.revoked.append(grant_id)

    def also_store(self, write: Callable[[], None]) -> None:
        """Run `write` in the transaction that stores the events; in a rehearsal, never."""
        self.require_lock()
        self._also.append(write)

    def store(self, request: KeyedRequest | None) -> None:
        """Write it all. Events alone need no transaction, since they are one statement."""
        if self._changes_scope():
            require_local(self.service, self.scope)
        if (self._texts or self.granted) and self.isolation is not Isolation.LOCKED:
            self._stack.enter_context(self.service.database.transaction())
        if self._texts:
            self.service.texts.add(self.scope, self._texts)
        if self.granted:
            self.service.grants.add(self.granted, self.context.actor)
        for grant_id in self.revoked:
            self.service.grants.revoke(grant_id, self.context.actor)
        for write in self._also:
            write()
        records = [record for writer in self.streams.values() for record in writer.records]
        request_id = self.context.request_id
        self.service.events.append(self.scope, records, request, request_id, self._preconditions())

    def publish(self) -> None:
        """Update the cache, tell live streams and wake a worker. It follows the commit."""
        grown = [writer for writer in self.streams.values() if writer.records]
        for writer in grown:
            writer.repository.keep(writer.snapshot)
        if grown:
            self.service.redis.announce(APPENDED, (writer.snapshot.stream for writer in grown))
        if grown and self.context.grant:
            self.service.waker.wake(self.scope, urgent=self.urgent)

    def _changes_scope(self) -> bool:
        """Whether it does more than a mirror allows: viewers' tokens, and its association.

        The writers refuse earlier, but nothing reaches the store except through here.
        """
        grown = (stream for stream, writer in self.streams.items() if writer.records)
        return self.scope in map(scope_of, grown) or any(g.role != "viewer" for g in self.granted)

    def _preconditions(self) -> Preconditions:
        if self.isolation is not Isolation.CACHED:
            return NOTHING
        heads = {stream: writer.base.head for stream, writer in self.streams.items()}
        return Preconditions(self.context.actor, heads)
