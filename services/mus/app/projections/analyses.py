"""Analyse the matches that have been settled, the newest first. It holds no lock."""

import logging
from collections.abc import Iterator

from msgspec import Struct

from mus.app.core.lookup import find_match
from mus.app.core.service import Service
from mus.app.matches.analysis import store_analysis
from mus.rules.refusal import Unavailable
from mus.store.analyses import AnalysisJob, StoredAnalysis

SPELL_SECONDS = 0.25
"""A worker rests after this long, so that a backlog leaves part of a core to the night's play."""

log = logging.getLogger(__name__)


class Analysed(Struct, frozen=True):
    match: str
    failed: bool


def analyse_for_a_spell(service: Service) -> None:
    ends = service.clock.monotonic() + SPELL_SECONDS
    for _ in analyse_due(service):
        if service.clock.monotonic() > ends:
            return


def analyse_due(service: Service) -> Iterator[Analysed]:
    while job := service.analyses.take():
        yield Analysed(job.match, failed=not _try(service, job))


def _try(service: Service, job: AnalysisJob) -> bool:
    """Do the job, or else mark it as failed: the match itself is not parked."""
    try:
        found = find_match(service, job.match)
        if found.status == "settled":
            return store_analysis(service, found).body is not None
        if found.status != "finished":  # A new result is left until it has been settled.
            service.analyses.drop(job)
    except Unavailable:
        raise
    except Exception:
        log.exception("%s has no analysis until `mus rebuild`", job.match)
        service.analyses.put(job, StoredAnalysis(None))
        return False
    return True
