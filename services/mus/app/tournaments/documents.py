"""Serve the bracket and standings as the workers stored them, from memory while Redis agrees."""

from functools import partial

import msgspec

from mus.app.access.roles import require_reader
from mus.app.core.context import RequestContext
from mus.app.core.ids import tournament_scope
from mus.app.core.lookup import find_tournament, names_at_hand
from mus.app.core.read_models import STORED_AS, DocumentName, render
from mus.app.core.service import Service
from mus.app.core.shared_work import BLOCK_BYTES, SharedFile
from mus.app.core.slices import in_thread
from mus.app.tournaments.queries import readable_tournament
from mus.store.read_models import PARTS_A_QUERY, Document
from mus.tournament.memo import Memo
from mus.tournament.state import Tournament
from mus.tournament.views.standings import StandingsView

LONG_BYTES = 2**20


def get_standings(context: RequestContext, tournament_id: str) -> StandingsView:
    document = tagged_document(context, tournament_id, "standings")
    return msgspec.json.decode(document.body, type=StandingsView)


def tagged_document(
    context: RequestContext, tournament_id: str, name: DocumentName, at: int | None = None
) -> Document:
    """Give a document as JSON, with its tag. An earlier moment's is computed for the request."""
    service = context.service
    if at is not None:
        earlier = readable_tournament(context, tournament_id, at)
        make = partial(_computed, service, earlier, name)
        return service.shared_work.result(tournament_id, (name, at), make)
    scope, key = tournament_scope(tournament_id), STORED_AS[name]
    document = service.documents_seen.get((scope, key))
    if document is None or context.fresh or document.tag != service.redis.document_tag(scope, key):
        # It has a queue of its own, so as not to wait behind the tournament's long jobs.
        fetch = partial(_latest, service, scope, name)
        document = service.shared_work.result(f"{scope}/{name}", "fetch", fetch)
        service.documents_seen.put((scope, key), document)
        if not context.fresh:
            service.redis.keep_tags(scope, {key: document.tag}, replace=False)
    require_reader(context, scope, private=document.private)
    return document


def body_to_serve(service: Service, scope: str, document: Document) -> bytes | SharedFile:
    """A long body as a file, so that slow readers do not each keep a version of it in memory."""
    body = memoryview(document.body)
    if len(body) <= LONG_BYTES:
        return document.body
    blocks = (bytes(body[at : at + BLOCK_BYTES]) for at in range(0, len(body), BLOCK_BYTES))
    return service.shared_work.file(f"{scope}/served", document.tag, None, lambda: blocks)


def _latest(service: Service, scope: str, name: DocumentName) -> Document:
    """The stored document; or a computed one, until a worker of this release has stored it."""
    stored = service.read_models.split_document(scope, STORED_AS[name])
    if stored is None:
        return _computed(service, find_tournament(service, scope).now, name)
    return in_thread(stored.joined) if len(stored.parts) > PARTS_A_QUERY else stored.joined()


def _computed(service: Service, tournament: Tournament, name: DocumentName) -> Document:
    read = names_at_hand(service, tournament)
    return in_thread(lambda: render(name, tournament, read, Memo()).joined())
