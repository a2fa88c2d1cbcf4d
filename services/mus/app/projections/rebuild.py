"""Make every read model again from the events. It appends nothing and sends nothing."""

from collections.abc import Iterator

from msgspec import Struct

from mus.app.core.repository import whole
from mus.app.core.service import Service
from mus.app.projections.documents import project, store_read_models
from mus.rules.refusal import Unavailable
from mus.store.database import Lock
from mus.store.streams import Progress
from mus.tournament.memo import Memo


class Rebuilt(Struct, frozen=True):
    stream: str
    events: int
    fault: str | None = None


def rebuild_read_models(service: Service) -> Iterator[Rebuilt]:
    """Rebuild each scope in one transaction, under the workers' lock, so that play can go on."""
    for scope in service.streams.scopes():
        with service.database.transaction():
            service.read_models.commit_lazily()
            service.database.lock(Lock.READ_MODELS, scope)
            service.read_models.discard(scope)
            streams = service.streams.of_scope(scope)
            results = [_rebuild(service, scope, progress) for progress in streams]
        # Outside the transaction, where it could hold up a move on the same row.
        for progress, result in zip(streams, results, strict=True):
            if result.fault:
                service.streams.park(result.stream, result.fault)
            elif progress.parked:
                service.streams.unpark(result.stream)
        yield from results


def _rebuild(service: Service, scope: str, progress: Progress) -> Rebuilt:
    stream = progress.stream
    try:
        snapshot = whole(service.repository_of(stream).replay(stream), progress)
        store_read_models(service, scope, {stream: project(service, snapshot, Memo())})
    except Unavailable:
        raise
    except Exception as error:
        return Rebuilt(stream, 0, str(error) or type(error).__name__)
    return Rebuilt(stream, progress.version)
