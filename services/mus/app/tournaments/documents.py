"""Brackets and standings: served as the workers left them, from memory while Redis agrees."""

from typing import Literal

import msgspec

from mus.app.access.roles import require_reader
from mus.app.core.context import RequestContext
from mus.app.core.ids import tournament_scope
from mus.app.core.lookup import find_tournament, names_in
from mus.app.core.read_models import VIEWS
from mus.app.core.service import Service
from mus.app.projections.freshness import wait_until_fresh
from mus.app.tournaments.queries import readable_tournament
from mus.rules.refusal import Unavailable
from mus.store.read_models import Document

Name = Literal["bracket", "standings"]


def get_document(
    context: RequestContext, tournament_id: str, name: Name, at: int | None = None
) -> bytes:
    return tagged_document(context, tournament_id, name, at).body


def tagged_document(
    context: RequestContext, tournament_id: str, name: Name, at: int | None = None
) -> Document:
    """Only an earlier moment is computed for the request."""
    service = context.service
    if at is not None:
        earlier = readable_tournament(context, tournament_id, at)
        view = VIEWS[name](earlier, names_in(service, earlier))
        return Document.of(msgspec.json.encode(view), private=earlier.private)
    scope = tournament_scope(tournament_id)
    document = service.documents_seen.get((scope, name))
    if document is None or context.fresh or document.tag != service.redis.document_tag(scope, name):
        document = _stored(service, scope, name) or _awaited(service, scope, name)
        if not context.fresh:
            service.redis.keep_tags(scope, {name: document.tag}, replace=False)
    require_reader(context, scope, private=document.private)
    return document


def _stored(service: Service, scope: str, name: Name) -> Document | None:
    document = service.read_models.documents([scope], name).get(scope)
    if document:
        service.documents_seen.put((scope, name), document)
    return document


def _awaited(service: Service, scope: str, name: Name) -> Document:
    """A new tournament has no documents until a worker has been there."""
    find_tournament(service, scope)
    wait_until_fresh(service, scope)
    if document := _stored(service, scope, name):
        return document
    raise Unavailable("read_model_missing", "this has to be made again: run `mus rebuild`")
