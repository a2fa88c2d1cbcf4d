"""Wait for the workers to catch up, as `?fresh=true` asks."""

from mus.app.core.service import Service
from mus.rules.refusal import Unavailable
from mus.store.streams import Progress

PATIENCE_SECONDS = 10.0
# A match settles its fixture; that may order walkovers; settling those marks the tournament again.
KNOCK_ON_ROUNDS = 3


def wait_until_fresh(service: Service, scope: str) -> None:
    """Wait for what is written now and its knock-on effects, not for play to stop."""
    deadline = service.clock.monotonic() + PATIENCE_SECONDS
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
            raise Unavailable("workers_behind", "the workers have not caught up yet")
        # Results wake a worker themselves; a plain move may have left it to the sweep.
        if waited > 0.05 and not woken:
            service.waker.wake(scope, urgent=True)
            woken = True


def _pending(service: Service, scope: str) -> list[Progress]:
    pending = service.streams.pending(scope)
    for each in pending:
        if each.parked:
            raise Unavailable(
                "stream_parked",
                "the history of {stream} cannot be worked through: the server's log says why",
                stream=each.stream,
            )
    return pending
