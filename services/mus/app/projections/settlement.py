"""Settle a finished match: replay it from its first event, and record the result once."""

import logging

from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import scope_of
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.writer import MatchWriter
from mus.app.ops import logs
from mus.audit.chain import BrokenHistory
from mus.rules.commands import Settle
from mus.tournament.commands import SettleFixture

log = logging.getLogger(__name__)


def settle(service: Service, match_id: str) -> None:
    """Settle the match's latest result, unless that has been done."""

    def work(unit: UnitOfWork) -> bool:
        writer = MatchWriter(unit, match_id)
        found = writer.found
        if found.status != "finished":
            return False
        replayed = service.matches.replay(match_id)
        match, final_hash = replayed.now.match, replayed.head.hex()
        if replayed.head != found.snapshot.head or match.outcome is None:
            raise BrokenHistory(match_id, replayed.version, "is not the last that was written")
        if writer.tournament:
            command = SettleFixture(match_id, match.outcome, match.revision, final_hash)
            writer.tournament.decide(command)
        else:
            writer.decide(Settle(final_hash))
        return True

    as_worker = RequestContext(service, request_id=logs.request_id.get())
    if perform(as_worker, scope_of(match_id), work).result:
        log.info("settled", extra={"facts": {"match": match_id}})
