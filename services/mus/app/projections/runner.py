"""Work through each stream that has grown: settle, project and checkpoint.

All of it can be repeated, or done by two workers at once, to no other effect.
"""

import logging
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from mus.app.core.ids import is_friendly, scope_of
from mus.app.core.kinds import MATCH
from mus.app.core.lookup import FoundMatch
from mus.app.core.mirrored import is_mirror
from mus.app.core.repository import Snapshot, whole
from mus.app.core.service import Service
from mus.app.core.stored_match import StoredMatch
from mus.app.ops.logs import on_behalf_of
from mus.app.projections.documents import project_changes, store_read_models
from mus.app.projections.facts import store_facts
from mus.app.projections.settlement import settle
from mus.app.webhooks.outbox import fill_outbox
from mus.audit.chain import Record
from mus.rules.refusal import Unavailable
from mus.store.database import Lock, LostRace
from mus.store.events import PAGE
from mus.store.redis_client import PROJECTED
from mus.store.streams import Progress
from mus.tournament.state import Tournament

BATCH = 500

log = logging.getLogger(__name__)


def sweep(service: Service) -> None:
    """Work through every scope that is pending. It needs only Postgres, so nothing is missed."""
    for scope in service.streams.pending_scopes():
        try_working_through(service, scope)


def try_working_through(service: Service, scope: str) -> None:
    try:
        work_through(service, scope)
    except Unavailable:
        raise
    except Exception:
        log.exception("%s stays pending", scope)


def work_through(service: Service, scope: str) -> None:
    """Make one pass over a scope. Whatever is written meanwhile stays pending for the next."""
    with service.right_of_way.taken():
        if pending := _pending(service, scope):
            _settle_finished(service, pending)
            project_pending(service, scope)


def settle_finished(service: Service, scope: str) -> None:
    """Settle the scope's finished matches now, for a caller who builds on their results."""
    _settle_finished(service, _pending(service, scope))


def _settle_finished(service: Service, pending: Sequence[Progress]) -> None:
    requests = {each.stream: each.request_id for each in pending}
    matches = [each for each in pending if MATCH.matches(each.stream)]
    for match in _unsettled(service, _load(service, matches)):
        with on_behalf_of(requests[match]), _parking(service, match):
            settle(service, match)


def project_pending(service: Service, scope: str) -> None:
    """Store the read models, webhook messages and checkpoints of a scope, in one transaction."""
    # A checkpoint that loses to a writer is simply left for the next pass.
    with suppress(LostRace), service.database.transaction():
        service.read_models.commit_lazily()
        service.database.lock(Lock.READ_MODELS, scope)
        pending = _pending(service, scope)
        if done := _project(service, scope, pending):
            service.streams.checkpoint(fill_outbox(service, scope, pending, done))
            _log_work(pending, done)
    service.redis.announce(PROJECTED, [scope])


def _log_work(pending: Sequence[Progress], done: Container[str]) -> None:
    for each in pending:
        if each.stream in done:
            with on_behalf_of(each.request_id):
                log.info("worked through", extra={"facts": {"stream": each.stream}})


def _project(service: Service, scope: str, pending: Sequence[Progress]) -> dict[str, int]:
    """Store the streams' read models, and give the version up to which each is done."""
    snapshots, models = _load(service, pending), {}
    for snapshot in snapshots:
        with _parking(service, snapshot.stream):
            models[snapshot.stream] = project_changes(service, snapshot)
    store_read_models(service, scope, models)
    for snapshot in snapshots:
        if isinstance(snapshot.state, Tournament) and snapshot.stream in models:
            store_facts(service, snapshot.state)
    done = models.keys() - _unsettled(service, snapshots)
    return {each.stream: each.version for each in snapshots if each.stream in done}


def _pending(service: Service, scope: str) -> list[Progress]:
    return [each for each in service.streams.pending(scope) if not each.parked][:BATCH]


def _load(service: Service, pending: Sequence[Progress]) -> list[Snapshot[Any]]:
    """Fetch the streams together but fold them one by one, so that a bad one holds up no other."""
    known = {}
    for each in pending:
        with _parking(service, each.stream):
            known[each] = service.repository_of(each.stream).known(each.stream)
    tails, snapshots = _tails(service, known), []
    for each, snapshot in known.items():
        with _parking(service, each.stream):
            if each.stream in tails:
                snapshot = service.repository_of(each.stream).catch_up(snapshot, tails[each.stream])
            snapshots.append(whole(snapshot, each))
    return snapshots


def _tails(
    service: Service, known: Mapping[Progress, Snapshot[Any]]
) -> dict[str, Iterable[Record]]:
    """The short tails in one round trip. A long one, such as a league's draw, is read in pages."""
    short: dict[str, int] = {}
    long: dict[str, Iterable[Record]] = {}
    for each, snapshot in known.items():
        if each.version - snapshot.version > PAGE:
            long[each.stream] = service.events.read(each.stream, first=snapshot.version)
        elif each.version > snapshot.version or is_mirror(service, each.stream):
            # A mirror may have been deleted and sent again, so what is known may not fit.
            short[each.stream] = snapshot.version
    return {**service.events.tails(short), **long}


def _unsettled(service: Service, snapshots: Sequence[Snapshot[Any]]) -> list[str]:
    """The matches among these whose latest result has yet to be settled."""
    tournament = cache(lambda scope: service.tournaments.current(scope).now)
    unsettled = []
    for snapshot in snapshots:
        stream, state = snapshot.stream, snapshot.now
        if isinstance(state, StoredMatch) and state.match.status == "finished":
            if is_mirror(service, stream):
                continue  # Only its own server settles it.
            unsettled.append(stream)
            with _parking(service, stream):
                around = None if is_friendly(stream) else tournament(scope_of(stream))
                if FoundMatch(snapshot, around).status != "finished":
                    unsettled.pop()
    return unsettled


@contextmanager
def _parking(service: Service, stream: str) -> Iterator[None]:
    """Park the stream and log why, if the block fails. It is never silently skipped."""
    try:
        yield
    except (Unavailable, LostRace):
        raise
    except Exception as error:
        log.exception("%s is parked until `mus rebuild`", stream)
        service.streams.park(stream, str(error) or type(error).__name__)
