"""Collect all that one request writes, and store it together or not at all."""

import secrets
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.context import RequestContext
from mus.app.core.ids import GRANT, new_id
from mus.app.core.repository import Repository, Snapshot
from mus.audit.chain import Record, link, text_ref
from mus.rules.text import Json, TextRef
from mus.store.database import Lock
from mus.store.events import NOTHING, KeyedRequest, Preconditions
from mus.store.grants import Grant, Role
from mus.store.redis_client import APPENDED
from mus.store.texts import StoredText

S = TypeVar("S")
E = TypeVar("E")

SALT_BYTES = 16


class StreamWriter(Generic[S, E]):
    """A stream with the events that a change is about to add."""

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
            state = self.repository.step(self.snapshot.state, event, record)
            self.snapshot = Snapshot(record.stream, state, record.version, record.hash)
            self.records.append(record)

    def _seal(self, event: E) -> Record:
        stream, version = self.snapshot.stream, self.snapshot.version + 1
        kind, schema, body = self.repository.codec.encode(event)
        salt = secrets.token_bytes(SALT_BYTES)
        record = Record(stream, version, kind, schema, self._at, self._actor, salt, body, b"")
        return replace(record, hash=link(self.snapshot.head, record))


class Written(Struct, frozen=True):
    """What a write came to: enough to give its answer again, and nothing secret."""

    scope: str
    versions: dict[str, int]
    made: list[str]


class UnitOfWork:
    """All that one request writes to one scope. It is stored together or not at all."""

    def __init__(
        self, context: RequestContext, scope: str, stack: ExitStack, *, from_memory: bool
    ) -> None:
        self.from_memory = from_memory
        self.context = context
        self.service = context.service
        self.scope = scope
        self.now = datetime.now(UTC)
        self.made: list[str] = []
        self.urgent = False
        self.dry_run = False
        self.streams: dict[str, StreamWriter[Any, Any]] = {}
        self._stack = stack
        self._in_transaction = False
        self._texts: list[StoredText] = []
        self._grants: list[Grant] = []

    def lock(self) -> None:
        """Take the scope's lock, before reading it. Only a plain move goes without."""
        self.begin()
        self.service.database.lock(Lock.WRITING, self.scope)
        self.now = datetime.now(UTC)
        self.urgent = True

    def begin(self) -> None:
        if not self._in_transaction:
            self._stack.enter_context(self.service.database.transaction())
            self._in_transaction = True

    def stream(self, repository: Repository[S, E], snapshot: Snapshot[S]) -> StreamWriter[S, E]:
        at = self.now.isoformat(timespec="microseconds").replace("+00:00", "Z")
        return self.streams.setdefault(
            snapshot.stream, StreamWriter(repository, snapshot, self.context.actor, at)
        )

    def text(self, content: str) -> TextRef:
        salt = secrets.token_bytes(SALT_BYTES)
        self._texts.append(StoredText(text_ref(salt, content), salt, content))
        return self._texts[-1].ref

    def optional_text(self, content: str | None) -> TextRef | None:
        return None if content is None else self.text(content)

    def texts(self, given: Json, *keys: str) -> Json:
        """References for those of the keys that were given."""
        return {key: self.optional_text(given[key]) for key in keys if key in given}

    def grant(self, role: Role, **subject: Any) -> str:
        self._grants.append(Grant(new_id(GRANT), role, self.scope, **subject))
        return self._grants[-1].id

    def store(self, written: Written) -> None:
        if self._texts:
            self.begin()
            self.service.texts.add(self.scope, self._texts)
        if self._grants:
            self.begin()
            self.service.grants.add(self._grants, self.context.actor)
        records = [record for writer in self.streams.values() for record in writer.records]
        keyed, request_id = self._keyed(written), self.context.request_id
        self.service.events.append(self.scope, records, keyed, request_id, self._preconditions())

    def tell_others(self) -> None:
        """After the commit, so that whoever hears of it can read it."""
        grown = [writer for writer in self.streams.values() if writer.records]
        for writer in grown:
            writer.repository.keep(writer.snapshot)
        if grown:
            self.service.redis.announce(APPENDED, (writer.snapshot.stream for writer in grown))
        if grown and self.context.grant:
            self.service.waker.wake(self.scope, urgent=self.urgent)

    def _preconditions(self) -> Preconditions:
        if not self.from_memory:
            return NOTHING
        return Preconditions(
            self.context.actor, {s: writer.base.head for s, writer in self.streams.items()}
        )

    def _keyed(self, written: Written) -> KeyedRequest | None:
        context = self.context
        if context.idempotency_key is None:
            return None
        outcome = msgspec.json.encode(written).decode()
        return KeyedRequest(context.actor, context.idempotency_key, context.fingerprint, outcome)
