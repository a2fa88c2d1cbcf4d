"""Do the jobs that changes have left for associations. Each kind has a thread of its own."""

import logging
from collections.abc import Callable

from mus.app.core.service import Service
from mus.app.projections.figures import compute_figures
from mus.app.projections.linking import link_players
from mus.rules.refusal import Unavailable
from mus.store.holdings import AssociationJob

JOBS: dict[AssociationJob, Callable[[Service, str], None]] = {
    "linking": link_players,
    "figures": compute_figures,
}

log = logging.getLogger(__name__)


def do_jobs(service: Service, job: AssociationJob) -> None:
    for association in service.association_jobs.waiting(job):
        try:
            JOBS[job](service, association)
        except Unavailable:
            raise
        except Exception:
            log.exception("%s failed for %s, and will be tried again", job, association)
