"""A settled match's analysis: made once, usually by a worker, and then read from the store."""

import logging
from functools import partial

import msgspec

from mus.analysis.match_analysis import MatchAnalysis, analyse
from mus.analysis.match_style import styles_in
from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch
from mus.app.core.service import Service
from mus.app.core.slices import in_thread
from mus.app.matches.queries import events_of, readable_match
from mus.rules.refusal import Conflict, Unavailable
from mus.store.analyses import AnalysisJob, StoredAnalysis

PATIENCE_SECONDS = 2.0

log = logging.getLogger(__name__)


def get_analysis(context: RequestContext, match_id: str) -> MatchAnalysis:
    found = readable_match(context, match_id)
    if found.status != "settled":
        raise Conflict("not_settled", "only a match with a settled result is analysed")
    if analysis := decoded(awaited_analysis(context.service, found)):
        return analysis
    raise Unavailable(
        "analysis_failed", "the match could not be analysed: the server's log says why"
    )


def decoded(stored: StoredAnalysis) -> MatchAnalysis | None:
    return msgspec.json.decode(stored.body, type=MatchAnalysis) if stored.body else None


def ready_analysis(service: Service, found: FoundMatch) -> StoredAnalysis | None:
    """A settled match's analysis, unless it has yet to be made."""
    if found.match.mode is None:  # A bare result is quicker to analyse than to store.
        return _analysed(service, found)
    return service.analyses.get(found.id, found.match.revision)


def awaited_analysis(service: Service, found: FoundMatch) -> StoredAnalysis:
    """Give a worker a moment, and else make it here: that loads the models into this process."""
    deadline = service.clock.monotonic() + PATIENCE_SECONDS
    while (ready := ready_analysis(service, found)) is None:
        if service.clock.monotonic() > deadline or not service.redis.has_worker():
            return _made_once(service, found)
        service.clock.sleep(0.05)
    return ready


def _made_once(service: Service, found: FoundMatch) -> StoredAnalysis:
    """One analysis at a time in this process, shared by all who ask for it."""
    return service.shared_work.result(
        "analyses",
        (found.id, found.match.revision),
        lambda: ready_analysis(service, found) or store_analysis(service, found),
    )


def store_analysis(service: Service, found: FoundMatch) -> StoredAnalysis:
    analysis = _analysed(service, found)
    service.analyses.put(AnalysisJob(found.id, found.match.revision), analysis)
    return analysis


def _analysed(service: Service, found: FoundMatch) -> StoredAnalysis:
    events = events_of(service, found)
    pace = partial(service.right_of_way.giving_way, every=1)
    try:
        analysis = in_thread(partial(analyse, events, pace))
        styles = in_thread(partial(styles_in, events, analysis))
        return StoredAnalysis(msgspec.json.encode(analysis), msgspec.json.encode(styles).decode())
    except Exception:
        log.exception("%s has no analysis until `mus rebuild`", found.id)
        return StoredAnalysis(None)
