"""What the workers do: settle, project and checkpoint each stream that has grown.

All of it can be repeated, or done by two workers at once, to no other effect.
"""

import logging
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress

from mus.app.core.ids import is_tournament
from mus.app.core.lookup import FoundMatch
from mus.app.core.repository import whole
from mus.app.core.service import Service
from mus.app.ops.logs import on_behalf_of
from mus.app.projections.documents import project_tournament, public_state
from mus.app.projections.settlement import settle
from mus.app.webhooks.outbox import fill_outbox
from mus.rules.refusal import Unavailable
from mus.store.database import Lock, LostRace
from mus.store.redis_client import PROJECTED
from mus.store.streams import Progress

BATCH = 500

log = logging.getLogger(__name__)


def sweep(service: Service) -> None:
    """The guarantee behind every wake-up. It needs only Postgres."""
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
    """One pass over a scope. Whatever is written meanwhile stays pending for the next."""
    if pending := _pending(service, scope):
        requests = {each.stream: each.request_id for each in pending}
        for found in _matches(service, scope, pending):
            if found.status == "finished":
                with on_behalf_of(requests[found.id]), _parking(service, found.id):
                    settle(service, found.id)
        project_pending(service, scope)


def project_pending(service: Service, scope: str) -> None:
    """Read models, webhooks' messages and checkpoints are committed together."""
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
    done, states = {}, {}
    for found in _matches(service, scope, pending):
        with _parking(service, found.id):
            states[found.id] = public_state(found.match)
            if found.status != "finished":
                done[found.id] = found.snapshot.version
    service.read_models.put_match_states(scope, states)
    for each in pending:
        if is_tournament(each.stream):
            with _parking(service, scope):
                snapshot = whole(service.tournaments.current(scope), each)
                project_tournament(service, snapshot.now)
                done[scope] = snapshot.version
    return done


def _pending(service: Service, scope: str) -> list[Progress]:
    return [each for each in service.streams.pending(scope) if not each.parked][:BATCH]


def _matches(service: Service, scope: str, pending: Sequence[Progress]) -> list[FoundMatch]:
    """Fetched together but folded one by one, so that a bad stream holds up no other."""
    progress = [each for each in pending if not is_tournament(each.stream)]
    if not progress:
        return []
    known = {each.stream: service.matches.known(each.stream) for each in progress}
    behind = [known[each.stream] for each in progress if known[each.stream].version < each.version]
    tails = service.events.tails({snapshot.stream: snapshot.version for snapshot in behind})
    tournament, matches = None, []
    for each in progress:
        with _parking(service, each.stream):
            if tournament is None and is_tournament(scope):
                tournament = service.tournaments.current(scope).now
            snapshot = known[each.stream]
            if each.stream in tails:
                snapshot = service.matches.catch_up(snapshot, tails[each.stream])
            matches.append(FoundMatch(whole(snapshot, each), tournament))
    return matches


@contextmanager
def _parking(service: Service, stream: str) -> Iterator[None]:
    """A stream that cannot be worked through is set aside and reported, never skipped."""
    try:
        yield
    except (Unavailable, LostRace):
        raise
    except Exception as error:
        log.exception("%s is parked until `mus rebuild`", stream)
        service.streams.park(stream, str(error) or type(error).__name__)
