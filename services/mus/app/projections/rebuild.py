"""Make every read model again from the events. It appends nothing and sends nothing."""

from collections.abc import Iterator

from msgspec import Struct

from mus.app.core.association_writer import store_association
from mus.app.core.kinds import ASSOCIATION
from mus.app.core.repository import whole
from mus.app.core.service import Service
from mus.app.projections.documents import project, store_read_models
from mus.app.projections.facts import store_facts
from mus.app.projections.figures import compute_figures
from mus.association.state import Association
from mus.rules.refusal import Unavailable
from mus.store.database import Lock
from mus.store.streams import Progress
from mus.tournament.memo import Memo
from mus.tournament.state import Tournament


class Rebuilt(Struct, frozen=True):
    stream: str
    events: int
    fault: str | None = None


def rebuild_read_models(service: Service) -> Iterator[Rebuilt]:
    """Rebuild each scope in one transaction, under the workers' lock, so that play can go on.

    Associations come first, by their ids, so each tournament finds who holds it.
    """
    associations = []
    for scope in service.streams.scopes():
        with service.database.transaction():
            service.read_models.commit_lazily()
            if ASSOCIATION.matches(scope):
                service.database.lock(Lock.WRITING, scope)  # Its writers keep its tables.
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
        if ASSOCIATION.matches(scope) and not results[0].fault:
            associations.append(scope)
        yield from results
    for association in associations:
        compute_figures(service, association)


def _rebuild(service: Service, scope: str, progress: Progress) -> Rebuilt:
    stream = progress.stream
    try:
        snapshot = whole(service.repository_of(stream).replay(stream), progress)
        store_read_models(service, scope, {stream: project(service, snapshot, Memo())})
        if isinstance(snapshot.state, Association):
            store_association(service, None, snapshot.state)
        elif isinstance(snapshot.state, Tournament):
            store_facts(service, snapshot.state, afresh=True)
    except Unavailable:
        raise
    except Exception as error:
        return Rebuilt(stream, 0, str(error) or type(error).__name__)
    return Rebuilt(stream, progress.version)
