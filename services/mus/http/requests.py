"""Find the service behind a request, and a viewer's token in its address."""

from flask import current_app, g

from mus.app.core.context import RequestContext
from mus.app.core.service import Service
from mus.rules.refusal import Unauthenticated


def current_service() -> Service:
    service: Service = current_app.extensions["mus"]
    return service


def context_of_query_token(token: str) -> RequestContext:
    """Take a token from `?token=`, but only a viewer's: addresses end up in logs and histories."""
    context = RequestContext(current_service(), token, request_id=g.get("request_id"))
    if context.grant and context.grant.role != "viewer":
        raise Unauthenticated("token_in_query", "only a viewer's token may be sent as ?token=")
    return context
