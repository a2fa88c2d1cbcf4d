"""Serve the bracket and standings as the workers stored them, from memory while Redis agrees."""

from functools import partial

import msgspec

from mus.app.access.roles import require_reader
from mus.app.core.context import RequestContext
from mus.app.core.ids import tournament_scope
from mus.app.core.kept_documents import KeptDocument
from mus.app.core.lookup import find_tournament, names_at_hand
from mus.app.core.read_models import STORED_AS, DocumentName, render
from mus.app.core.service import Service
from mus.app.core.shared_work import SharedFile
from mus.app.core.slices import in_thread
from mus.app.tournaments.queries import readable_tournament
from mus.tournament.memo import Memo
from mus.tournament.state import Tournament
from mus.tournament.views.standings import StandingsView


def get_standings(context: RequestContext, tournament_id: str) -> StandingsView:
    return standings_in(tagged_document(context, tournament_id, "standings"))


def standings_in(document: KeptDocument) -> StandingsView:
    return msgspec.json.decode(document.read(), type=StandingsView)


def tagged_document(
    context: RequestContext, tournament_id: str, name: DocumentName, at: int | None = None
) -> KeptDocument:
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
        if isinstance(document.body, SharedFile):
            service.shared_work.drop_files_soon()
        if not context.fresh:
            service.redis.keep_tags(scope, {key: document.tag}, replace=False)
    require_reader(context, scope, private=document.private)
    return document


def _latest(service: Service, scope: str, name: DocumentName) -> KeptDocument:
    """The stored document; or a computed one, until a worker of this release has stored it."""
    stored = service.read_models.split_document(scope, STORED_AS[name])
    if stored is None:
        return _computed(service, find_tournament(service, scope).now, name)
    return KeptDocument.of(stored)


def _computed(service: Service, tournament: Tournament, name: DocumentName) -> KeptDocument:
    read = names_at_hand(service, tournament)
    return KeptDocument.of(in_thread(partial(render, name, tournament, read, Memo())))
