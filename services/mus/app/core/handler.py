"""The one handler that runs every write: decide, append, and on a lost race decide again."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from mus.app.core.context import RequestContext
from mus.app.core.repository import Repository, Snapshot
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork, Written
from mus.rules.refusal import Refusal, Unauthenticated, Unavailable
from mus.store.database import LostRace
from mus.tournament.state import Tournament

S = TypeVar("S")

ATTEMPTS = 50


class CommitResult:
    """The states that a write left behind, also for a retry that comes long after."""

    def __init__(
        self, service: Service, written: Written, at_hand: dict[str, Snapshot[Any]]
    ) -> None:
        self._service = service
        self.scope = written.scope
        self.made = written.made
        self._versions = written.versions
        self._at_hand = at_hand

    @cached_property
    def tournament(self) -> Tournament:
        return self.snapshot(self._service.tournaments, self.scope).now

    def snapshot(self, repository: Repository[S, Any], stream: str) -> Snapshot[S]:
        return self._at_hand.get(stream) or repository.at(stream, self._versions.get(stream, 0))


def perform(
    context: RequestContext, scope: str, work: Callable[[UnitOfWork], None]
) -> CommitResult:
    """Run `work` and store what it drafts. It may run more than once.

    A retry under a used key ends in a refusal or on the key's unique index, and either way gets
    the first answer. So a first attempt, which nearly all are, needs no look-up of its key.
    """
    for _ in range(ATTEMPTS):
        try:
            return _attempt(context, scope, work)
        except (Unauthenticated, Unavailable):
            raise
        except (Refusal, LostRace) as failure:
            if earlier := _earlier_answer(context):
                return earlier
            if isinstance(failure, Refusal):
                raise
    raise Unavailable("busy", "too many others are writing to this at once")


def perform_from_memory(
    context: RequestContext, scope: str, work: Callable[[UnitOfWork], None]
) -> CommitResult:
    """As `perform`, but first tried on what this process remembers, which saves every read.

    The append checks that the memory was right. If it was not, or anything is refused, the
    attempt counts for nothing.
    """
    if grant := context.last_known_grant:
        context.grant = grant
        try:
            return _attempt(context, scope, work, from_memory=True)
        except Unavailable:
            raise
        except (Refusal, LostRace):
            del context.grant
    return perform(context, scope, work)


def _attempt(
    context: RequestContext,
    scope: str,
    work: Callable[[UnitOfWork], None],
    *,
    from_memory: bool = False,
) -> CommitResult:
    with ExitStack() as stack:
        unit = UnitOfWork(context, scope, stack, from_memory=from_memory)
        work(unit)
        at_hand = {stream: writer.snapshot for stream, writer in unit.streams.items()}
        written = Written(
            scope, {s: snapshot.version for s, snapshot in at_hand.items()}, unit.made
        )
        committed = CommitResult(context.service, written, at_hand)
        if unit.dry_run:
            return committed
        unit.store(written)
    unit.tell_others()
    return committed


def _earlier_answer(context: RequestContext) -> CommitResult | None:
    if context.idempotency_key is None:
        return None
    earlier = context.service.events.request(context.actor, context.idempotency_key)
    if earlier is None:
        return None
    if earlier.fingerprint != context.fingerprint:
        raise Refusal("key_reused", "this Idempotency-Key was used for another request")
    written = msgspec.json.decode(earlier.outcome, type=Written)
    context.service.text_cache.forget(written.scope)
    return CommitResult(context.service, written, {})
