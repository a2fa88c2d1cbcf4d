"""Brackets and standings: served as the workers left them, from memory while Redis agrees."""

from typing import Literal

import msgspec

from mus.app.access import require_reader
from mus.app.call import Call
from mus.app.finding import find_tournament, names_in
from mus.app.freshness import wait_until_fresh
from mus.app.ids import tournament_scope
from mus.app.projecting import VIEWS
from mus.app.service import Service
from mus.app.tournaments import readable_tournament
from mus.rules.refusal import Unavailable
from mus.store.read_models import Document

Name = Literal["bracket", "standings"]


def get_document(call: Call, tournament_id: str, name: Name, at: int | None = None) -> bytes:
    return tagged_document(call, tournament_id, name, at).body


def tagged_document(call: Call, tournament_id: str, name: Name, at: int | None = None) -> Document:
    """Only an earlier moment is computed for the request."""
    service = call.service
    if at is not None:
        earlier = readable_tournament(call, tournament_id, at)
        view = VIEWS[name](earlier, names_in(service, earlier))
        return Document.of(msgspec.json.encode(view), private=earlier.private)
    scope = tournament_scope(tournament_id)
    document = service.documents_seen.get((scope, name))
    if document is None or call.fresh or document.tag != service.hub.document_tag(scope, name):
        document = _stored(service, scope, name) or _awaited(service, scope, name)
        if not call.fresh:
            service.hub.keep_tags(scope, {name: document.tag}, replace=False)
    require_reader(call, scope, private=document.private)
    return document


def _stored(service: Service, scope: str, name: Name) -> Document | None:
    document = service.read_models.documents([scope], name).get(scope)
    if document:
        service.documents_seen.put((scope, name), document, weight=len(document.body))
    return document


def _awaited(service: Service, scope: str, name: Name) -> Document:
    """A new tournament has no documents until a worker has been there."""
    find_tournament(service, scope)
    wait_until_fresh(service, scope)
    if document := _stored(service, scope, name):
        return document
    raise Unavailable("read_model_missing", "this has to be made again: run `mus rebuild`")
