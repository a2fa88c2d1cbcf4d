"""Settling a series: an independent replay, recorded once for each revision of the result."""

import logging

from mus.app import logs
from mus.app.call import Call
from mus.app.change import Change, perform
from mus.app.drafting import MatchDraft
from mus.app.ids import scope_of
from mus.app.service import Service
from mus.audit.chain import BrokenHistory
from mus.rules.commands import Settle
from mus.tournament.commands import SettleFixture

log = logging.getLogger(__name__)


def settle(service: Service, match_id: str) -> None:
    def work(change: Change) -> None:
        draft = MatchDraft(change, match_id, lock=True)
        found = draft.found
        if found.status != "finished":
            return
        replayed = service.matches.replay(match_id)
        match, final_hash = replayed.now.match, replayed.head.hex()
        if replayed.head != found.folded.head or match.outcome is None:
            raise BrokenHistory(match_id, replayed.version, "is not the last that was written")
        if draft.tournament:
            command = SettleFixture(match_id, match.outcome, match.revision, final_hash)
            draft.tournament.decide(command)
        else:
            draft.decide(Settle(final_hash))
        change.made.append(match_id)

    if perform(Call(service, request_id=logs.request_id.get()), scope_of(match_id), work).made:
        log.info("settled", extra={"facts": {"match": match_id}})
