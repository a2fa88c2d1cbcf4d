"""Wait for the workers to catch up, as `?fresh=true` asks.

Only public events are waited for: a wait for a hidden one would show anyone when it was made.
"""

from collections.abc import Sequence

from mus.app.core.kinds import ASSOCIATION
from mus.app.core.service import Service
from mus.rules.commands import snake_case
from mus.rules.events import HIDDEN_TYPES
from mus.rules.refusal import Unavailable
from mus.store.holdings import AssociationJob
from mus.store.streams import Progress

PATIENCE_SECONDS = 10.0
# A match settles its fixture; that may order walkovers; settling those marks the tournament again.
KNOCK_ON_ROUNDS = 3

_HIDDEN = sorted(snake_case(kind.__name__) for kind in HIDDEN_TYPES)


def wait_until_fresh(service: Service, scope: str) -> None:
    """Wait for what is written now and its knock-on effects, not for play to stop."""
    deadline = service.clock.monotonic() + PATIENCE_SECONDS
    if ASSOCIATION.matches(scope):
        for stream in service.holdings.pending_scopes(scope, besides=_HIDDEN):
            _wait_for_streams(service, stream, deadline)
        _wait_for_association(service, scope, ("linking", "figures"), deadline)
        return
    _wait_for_streams(service, scope, deadline)
    if association := service.holdings.holder(scope):
        _wait_for_association(service, association, ("linking",), deadline)


def wait_until_linked(service: Service, association: str) -> None:
    deadline = service.clock.monotonic() + PATIENCE_SECONDS
    _wait_for_association(service, association, ("linking",), deadline)


def wait_until_analysed(service: Service, scopes: Sequence[str]) -> None:
    """Wait for the analyses that are due now."""
    deadline = service.clock.monotonic() + PATIENCE_SECONDS
    left = set(service.analyses.due_in(scopes))
    while left:
        _pause(service, deadline)
        left.intersection_update(service.analyses.due_in(scopes))


def _wait_for_association(
    service: Service, association: str, jobs: Sequence[AssociationJob], deadline: float
) -> None:
    """Wait until its tournaments are all taken in, and then for the jobs that are left now."""
    while service.holdings.awaits_facts(association):
        _pause(service, deadline)
    for job in jobs:
        left = set(service.association_jobs.of(association, job))
        while left:
            _pause(service, deadline)
            left.intersection_update(service.association_jobs.of(association, job))


def _pause(service: Service, deadline: float) -> None:
    if service.clock.monotonic() > deadline:
        raise _behind()
    service.clock.sleep(0.02)


def _behind() -> Unavailable:
    return Unavailable("workers_behind", "the workers have not caught up yet")


def _wait_for_streams(service: Service, scope: str, deadline: float) -> None:
    pending = _pending(service, scope)
    for _ in range(KNOCK_ON_ROUNDS):
        if not pending:
            return
        pending = _wait_for(service, scope, {p.stream: p.version for p in pending}, deadline)


def _wait_for(
    service: Service, scope: str, versions: dict[str, int], deadline: float
) -> list[Progress]:
    started, woken = service.clock.monotonic(), False
    while True:
        waited = service.clock.monotonic() - started
        service.clock.sleep(min(0.001 + waited / 20, 0.1))
        pending = _pending(service, scope)
        if all(each.checkpoint >= versions.get(each.stream, 0) for each in pending):
            return pending
        if service.clock.monotonic() > deadline:
            raise _behind()
        # Results wake a worker themselves; a plain move may have left it to the sweep.
        if waited > 0.05 and not woken:
            service.waker.wake(scope, urgent=True)
            woken = True


def _pending(service: Service, scope: str) -> list[Progress]:
    pending = service.streams.pending_besides(scope, _HIDDEN)
    for each in pending:
        if each.parked:
            raise Unavailable(
                "stream_parked",
                "the history of {stream} cannot be worked through: the server's log says why",
                stream=each.stream,
            )
    return pending
