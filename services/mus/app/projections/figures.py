"""Compute an association's figures again, from all of its results and places."""

from collections.abc import Callable

from mus.app.core.service import Service
from mus.app.projections.ratings import store_ratings
from mus.app.projections.seasons import store_seasons
from mus.association.state import Association
from mus.store.database import Lock
from mus.store.ledger import Ledger

Figure = Callable[[Service, Association, Ledger], None]
"""Replaces one read model of an association. It stores ids and no names, which may be erased."""

FIGURES: tuple[Figure, ...] = (store_ratings, store_seasons)


def compute_figures(service: Service, association: str) -> None:
    """Run every figure in one transaction, under a lock that nothing else takes.

    A change that comes meanwhile leaves a job of its own, so it is never missed.
    """
    with service.database.transaction():
        service.read_models.commit_lazily()
        service.database.lock(Lock.FIGURES, association)
        jobs = service.association_jobs.of(association, "figures")
        state = service.associations.current(association).now
        ledger = Ledger(service.database, association)
        for figure in FIGURES:
            figure(service, state, ledger)
        service.association_jobs.finish(jobs)
