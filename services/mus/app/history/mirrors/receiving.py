"""Take an export from another server: verify it, and store what it adds to the history held."""

import dataclasses
from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import IO

from mus.app.access import roles
from mus.app.core.clock import timestamp
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.history.checking.exports import check_export
from mus.app.history.mirrors import offers
from mus.app.history.mirrors.offers import Offer
from mus.app.history.mirrors.views import MirrorView, show_mirror
from mus.app.projections.runner import project_pending
from mus.app.tournaments.holding import set_association
from mus.audit.faults import ReportedFault
from mus.rules.refusal import Conflict, Forbidden
from mus.store.events import PAGE
from mus.store.mirrors import Mirror, Rewrite, SignedHead
from mus.store.redis_client import APPENDED

Versions = Mapping[str, int]


def receive_export(context: RequestContext, export: IO[bytes]) -> tuple[MirrorView, bool]:
    """Give the mirror, and whether it is new. Sending a file again changes nothing."""
    service, association = context.service, roles.require_creator(context)
    scope = offers.scope_offered(export)
    is_new = _own_mirror(context, scope) is None
    if isinstance(verdict := check_export(service, export), ReportedFault):
        raise offers.unverified(verdict.fault)
    offer = offers.read_offer(export)
    keyless = dataclasses.replace(context, idempotency_key=None)
    if rewritten := perform(keyless, scope, partial(_take, offer, export, association)).result:
        raise Conflict(
            "history_rewritten",
            "this export departs from the history held of {name}, and is noted as evidence",
            name=rewritten,
        )
    service.redis.announce(APPENDED, [each.stream for each in service.streams.pending(scope)])
    # An erased name, or a tournament made private, cannot wait for a worker.
    project_pending(service, scope)
    service.shared_work.drop_files()
    return show_mirror(service, scope), is_new


def _own_mirror(context: RequestContext, scope: str) -> Mirror | None:
    """Give the mirror that the caller may update, or None if the id is free."""
    if context.service.mirrors.is_local(scope):
        raise Conflict("local_tournament", "this server runs that tournament itself")
    mirror = context.service.mirrors.get(scope)
    if mirror and not roles.administers(context.grant, mirror.association or ""):
        raise Forbidden("not_the_sender", "only its first sender or the admin may update a mirror")
    return mirror


def _take(offer: Offer, export: IO[bytes], association: str | None, unit: UnitOfWork) -> str | None:
    """Store the offer if it is newer. Give the stream that it rewrites, if it does."""
    service, mirror = unit.service, _own_mirror(unit.context, offer.scope)
    if mirror and mirror.public_key != offer.public_key:
        raise Conflict("key_changed", "this export is signed by another key than the first was")
    held = {each.stream: each.version for each in service.streams.of_scope(offer.scope)}
    if mirror and (stream := _departure(service, offer, held)):
        service.mirrors.add_rewrite(offer.scope, _evidence(unit, mirror, offer, stream))
        return stream
    if _adds_to(offer, held):
        latest = Mirror(
            offer.scope, offer.public_key, association, unit.now, offer.digest, offer.signature
        )
        _store(service, latest, offer, export, held)
    if mirror is None and association:
        set_association(unit, association)
    return None


def _adds_to(offer: Offer, held: Versions) -> bool:
    return any(len(hashes) > held.get(stream, 0) for stream, hashes in offer.hashes.items())


def _departure(service: Service, offer: Offer, held: Versions) -> str | None:
    """A stream that differs from the one held, or is cut short while another has grown."""
    common = {it: min(len(offer.hashes[it]), held[it]) for it in held if it in offer.hashes}
    ours = service.mirrors.hashes(common)
    forked = [it for it, version in common.items() if ours[it] != offer.hashes[it][version - 1]]
    cut = [it for it in common if common[it] < held[it]] if _adds_to(offer, held) else []
    return next(iter(forked + cut), None)


def _evidence(unit: UnitOfWork, mirror: Mirror, offer: Offer, stream: str) -> Rewrite:
    ours = [record.hash for record in unit.service.events.read(stream)]
    theirs = offer.hashes[stream]
    return Rewrite(
        refused_at=timestamp(unit.now),
        public_key=mirror.public_key,
        stream=stream,
        departs_at=1 + sum(one == other for one, other in zip(ours, theirs, strict=False)),
        held=SignedHead(len(ours), ours[-1].hex(), mirror.digest, mirror.signature),
        offered=SignedHead(len(theirs), theirs[-1].hex(), offer.digest, offer.signature),
    )


def _store(
    service: Service, mirror: Mirror, offer: Offer, export: IO[bytes], held: Versions
) -> None:
    is_whole = _store_texts(service, offer)
    service.mirrors.put(mirror, offer.actors, offers.deflated(export) if is_whole else None)
    new = (it for it in offers.records_in(export) if it.version > held.get(it.stream, 0))
    while page := list(islice(new, PAGE)):
        service.events.append(offer.scope, page)


def _store_texts(service: Service, offer: Offer) -> bool:
    """Add and erase texts, but only this scope's. Say whether the offer holds no erased one."""
    ours = {text.ref: text.content for text in service.texts.of_scope(offer.scope)}
    taken = {text.ref for text in service.texts.of_refs([text.ref for text in offer.texts])}
    new = {text.ref: text for text in offer.texts if text.ref not in taken}
    service.texts.add(offer.scope, list(new.values()))
    service.texts.erase([it.ref for it in offer.texts if it.content is None and it.ref in ours])
    return not any(it.content and ours.get(it.ref, "") is None for it in offer.texts)
