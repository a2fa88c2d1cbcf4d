"""Settling a series: an independent replay, recorded once for each revision of the result."""

import logging

from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import scope_of
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.core.writers import MatchWriter
from mus.app.ops import logs
from mus.audit.chain import BrokenHistory
from mus.rules.commands import Settle
from mus.tournament.commands import SettleFixture

log = logging.getLogger(__name__)


def settle(service: Service, match_id: str) -> None:
    def work(unit: UnitOfWork) -> None:
        writer = MatchWriter(unit, match_id, lock=True)
        found = writer.found
        if found.status != "finished":
            return
        replayed = service.matches.replay(match_id)
        match, final_hash = replayed.now.match, replayed.head.hex()
        if replayed.head != found.snapshot.head or match.outcome is None:
            raise BrokenHistory(match_id, replayed.version, "is not the last that was written")
        if writer.tournament:
            command = SettleFixture(match_id, match.outcome, match.revision, final_hash)
            writer.tournament.decide(command)
        else:
            writer.decide(Settle(final_hash))
        unit.made.append(match_id)

    if perform(
        RequestContext(service, request_id=logs.request_id.get()), scope_of(match_id), work
    ).made:
        log.info("settled", extra={"facts": {"match": match_id}})
