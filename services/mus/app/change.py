"""The one handler that runs every write: decide, append, and on a lost race decide again."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from mus.app.call import Call
from mus.app.folding import Folded, Folds
from mus.app.ids import GRANT, new_id
from mus.app.service import Service
from mus.audit.chain import Record, link, text_ref
from mus.rules.refusal import Refusal, Unauthenticated, Unavailable
from mus.rules.text import Json, TextRef
from mus.store.database import Lock, LostRace
from mus.store.events import NOTHING, KeyedRequest, Presumed
from mus.store.grants import Grant, Role
from mus.store.hub import APPENDED
from mus.store.texts import StoredText
from mus.tournament.state import Tournament

S = TypeVar("S")
E = TypeVar("E")

ATTEMPTS = 50
SALT_BYTES = 16


class Draft(Generic[S, E]):
    """A stream with the events that a change is about to add."""

    def __init__(self, folds: Folds[S, E], folded: Folded[S], actor: str, at: str) -> None:
        self.folds = folds
        self.folded = folded
        self.base = folded
        self.records: list[Record] = []
        self._actor = actor
        self._at = at

    @property
    def state(self) -> S:
        return self.folded.now

    def add(self, events: Iterable[E]) -> None:
        for event in events:
            record = self._seal(event)
            state = self.folds.step(self.folded.state, event, record)
            self.folded = Folded(record.stream, state, record.version, record.hash)
            self.records.append(record)

    def _seal(self, event: E) -> Record:
        stream, version = self.folded.stream, self.folded.version + 1
        kind, schema, body = self.folds.codec.encode(event)
        salt = secrets.token_bytes(SALT_BYTES)
        record = Record(stream, version, kind, schema, self._at, self._actor, salt, body, b"")
        return replace(record, hash=link(self.folded.head, record))


class Written(Struct, frozen=True):
    """What a write came to: enough to give its answer again, and nothing secret."""

    scope: str
    versions: dict[str, int]
    made: list[str]


class Answer:
    """The states that a write left behind, also for a retry that comes long after."""

    def __init__(self, service: Service, written: Written, at_hand: dict[str, Folded[Any]]) -> None:
        self._service = service
        self.scope = written.scope
        self.made = written.made
        self._versions = written.versions
        self._at_hand = at_hand

    @cached_property
    def tournament(self) -> Tournament:
        return self.folded(self._service.tournaments, self.scope).now

    def folded(self, folds: Folds[S, Any], stream: str) -> Folded[S]:
        return self._at_hand.get(stream) or folds.at(stream, self._versions.get(stream, 0))


class Change:
    """All that one request writes to one scope. It is stored together or not at all."""

    def __init__(self, call: Call, scope: str, stack: ExitStack, *, from_memory: bool) -> None:
        self.from_memory = from_memory
        self.call = call
        self.service = call.service
        self.scope = scope
        self.now = datetime.now(UTC)
        self.made: list[str] = []
        self.urgent = False
        self.dry_run = False
        self.drafts: dict[str, Draft[Any, Any]] = {}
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

    def draft(self, folds: Folds[S, E], folded: Folded[S]) -> Draft[S, E]:
        at = self.now.isoformat(timespec="microseconds").replace("+00:00", "Z")
        return self.drafts.setdefault(folded.stream, Draft(folds, folded, self.call.actor, at))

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
            self.service.grants.add(self._grants, self.call.actor)
        records = [record for draft in self.drafts.values() for record in draft.records]
        keyed, request_id = self._keyed(written), self.call.request_id
        self.service.events.append(self.scope, records, keyed, request_id, self._presumed())

    def tell_others(self) -> None:
        """After the commit, so that whoever hears of it can read it."""
        grown = [draft for draft in self.drafts.values() if draft.records]
        for draft in grown:
            draft.folds.keep(draft.folded)
        if grown:
            self.service.hub.announce(APPENDED, (draft.folded.stream for draft in grown))
        if grown and self.call.grant:
            self.service.waker.wake(self.scope, urgent=self.urgent)

    def _presumed(self) -> Presumed:
        if not self.from_memory:
            return NOTHING
        return Presumed(self.call.actor, {s: draft.base.head for s, draft in self.drafts.items()})

    def _keyed(self, written: Written) -> KeyedRequest | None:
        call = self.call
        if call.idempotency_key is None:
            return None
        outcome = msgspec.json.encode(written).decode()
        return KeyedRequest(call.actor, call.idempotency_key, call.fingerprint, outcome)


def perform(call: Call, scope: str, work: Callable[[Change], None]) -> Answer:
    """Run `work` and store what it drafts. It may run more than once.

    A retry under a used key ends in a refusal or on the key's unique index, and either way gets
    the first answer. So a first attempt, which nearly all are, needs no look-up of its key.
    """
    for _ in range(ATTEMPTS):
        try:
            return _attempt(call, scope, work)
        except (Unauthenticated, Unavailable):
            raise
        except (Refusal, LostRace) as failure:
            if earlier := _earlier_answer(call):
                return earlier
            if isinstance(failure, Refusal):
                raise
    raise Unavailable("busy", "too many others are writing to this at once")


def perform_from_memory(call: Call, scope: str, work: Callable[[Change], None]) -> Answer:
    """As `perform`, but first tried on what this process remembers, which saves every read.

    The append checks that the memory was right. If it was not, or anything is refused, the
    attempt counts for nothing.
    """
    if grant := call.last_known_grant:
        call.grant = grant
        try:
            return _attempt(call, scope, work, from_memory=True)
        except Unavailable:
            raise
        except (Refusal, LostRace):
            del call.grant
    return perform(call, scope, work)


def _attempt(
    call: Call, scope: str, work: Callable[[Change], None], *, from_memory: bool = False
) -> Answer:
    with ExitStack() as stack:
        change = Change(call, scope, stack, from_memory=from_memory)
        work(change)
        at_hand = {stream: draft.folded for stream, draft in change.drafts.items()}
        written = Written(scope, {s: folded.version for s, folded in at_hand.items()}, change.made)
        answer = Answer(call.service, written, at_hand)
        if change.dry_run:
            return answer
        change.store(written)
    change.tell_others()
    return answer


def _earlier_answer(call: Call) -> Answer | None:
    if call.idempotency_key is None:
        return None
    earlier = call.service.events.request(call.actor, call.idempotency_key)
    if earlier is None:
        return None
    if earlier.fingerprint != call.fingerprint:
        raise Refusal("key_reused", "this Idempotency-Key was used for another request")
    written = msgspec.json.decode(earlier.outcome, type=Written)
    call.service.names.forget(written.scope)
    return Answer(call.service, written, {})
