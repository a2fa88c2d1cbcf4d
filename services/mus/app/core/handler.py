"""Run a write: load, decide, append, and after a lost race do it all again."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from mus.app.core.context import RequestContext
from mus.app.core.grant_history import record_grants
from mus.app.core.idempotency import Result, Written, earlier_write, keyed_request
from mus.app.core.kinds import S
from mus.app.core.repository import Repository, Snapshot
from mus.app.core.service import Service
from mus.app.core.unit_of_work import Isolation, LockNeeded, UnitOfWork
from mus.association.state import Association
from mus.rules.refusal import Refusal, Unauthenticated, Unavailable
from mus.store.database import LostRace
from mus.tournament.state import Tournament

R = TypeVar("R", bound=Result)
T = TypeVar("T")

ATTEMPTS = 50


class CommitResult(Generic[R]):
    """What a write returned and the states that it left, also for a retry that comes long after."""

    def __init__(
        self, service: Service, written: Written, at_hand: dict[str, Snapshot[Any]]
    ) -> None:
        self.scope = written.scope
        self.result = cast(R, written.result)
        self._service = service
        self._versions = written.versions
        self._at_hand = at_hand

    @cached_property
    def tournament(self) -> Tournament:
        return self.snapshot(self._service.tournaments, self.scope).now

    @cached_property
    def association(self) -> Association:
        return self.snapshot(self._service.associations, self.scope).now

    def snapshot(self, repository: Repository[S, Any], stream: str) -> Snapshot[S]:
        return self._at_hand.get(stream) or repository.at(stream, self._versions.get(stream, 0))


def perform(
    context: RequestContext, scope: str, work: Callable[[UnitOfWork], R]
) -> CommitResult[R]:
    """Run `work` under the scope's lock, and store what it adds. It may run more than once."""
    return _until_stored(context, scope, work, Isolation.LOCKED)


def perform_optimistically(
    context: RequestContext, scope: str, work: Callable[[UnitOfWork], R]
) -> CommitResult[R]:
    """As `perform`, but take the lock only if the work turns out to need it.

    The first try reads nothing: it decides on the cache, and counts only if the append finds that
    the cache was right.
    """
    try:
        return _from_cache(context, scope, work) or _until_stored(
            context, scope, work, Isolation.OPTIMISTIC
        )
    except LockNeeded:
        return perform(context, scope, work)


def rehearse(context: RequestContext, scope: str, work: Callable[[UnitOfWork], T]) -> T:
    """Run `work` as `perform` would and give what it returns, but add nothing."""
    with ExitStack() as stack:
        return work(UnitOfWork(context, scope, Isolation.LOCKED, stack))


def _from_cache(
    context: RequestContext, scope: str, work: Callable[[UnitOfWork], R]
) -> CommitResult[R] | None:
    # Which tournaments are a secretary's may have changed, and the append does not check that.
    if (grant := context.last_known_grant) is None or grant.role == "secretary":
        return None
    context.grant, committed = grant, None
    try:
        committed = _attempt(context, scope, work, Isolation.CACHED)
    except Unavailable:
        raise
    except (Refusal, LostRace):
        pass
    finally:
        if committed is None:
            del context.grant  # Nothing has checked that it is not revoked.
    return committed


def _until_stored(
    context: RequestContext, scope: str, work: Callable[[UnitOfWork], R], isolation: Isolation
) -> CommitResult[R]:
    """Try until the work is stored or refused.

    A retry under a used key ends in a refusal or on the key's unique index, and either way gets
    the first answer. So a first attempt, which nearly all are, needs no look-up of its key.
    """
    for _ in range(ATTEMPTS):
        try:
            return _attempt(context, scope, work, isolation)
        except (Unauthenticated, Unavailable):
            raise
        except (Refusal, LostRace) as failure:
            if earlier := earlier_write(context):
                return CommitResult(context.service, earlier, {})
            if isinstance(failure, Refusal):
                raise
    raise Unavailable("busy", "too many others are writing to this at once")


def _attempt(
    context: RequestContext, scope: str, work: Callable[[UnitOfWork], R], isolation: Isolation
) -> CommitResult[R]:
    with ExitStack() as stack:
        unit = UnitOfWork(context, scope, isolation, stack)
        result = work(unit)
        record_grants(unit)
        at_hand = {stream: writer.snapshot for stream, writer in unit.streams.items()}
        versions = {stream: each.version for stream, each in at_hand.items()}
        bases = {stream: each.base.version for stream, each in unit.streams.items() if each.records}
        written = Written(scope, versions, result, bases)
        unit.store(keyed_request(context, written))
    unit.publish()
    return CommitResult(context.service, written, at_hand)
