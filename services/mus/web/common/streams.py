"""Streams that tell a page when it is stale. `?as=ROLE` chooses among the browser's tokens."""

from flask import Blueprint, Response, request

from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope
from mus.app.displays import live
from mus.http.responses import event_stream
from mus.web.common.keyring import context_for

blueprint = Blueprint("streams", __name__)


@blueprint.get("/t/<t>/stream")
def tournament(t: str) -> Response:
    return event_stream(live.follow_tournament(context_for(t), t, for_page=True))


@blueprint.get("/m/<m>/stream")
def match(m: str) -> Response:
    context = _context_as(request.args.get("as"), m)
    return event_stream(live.follow_match(context, m, for_page=True))


def _context_as(role: str | None, match_id: str) -> RequestContext:
    return context_for(
        match_scope(match_id), lambda grant: grant.role == role and grant.match in (None, match_id)
    )
