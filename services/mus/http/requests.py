"""Find the service behind a request, its client, and a viewer's token in its address."""

from flask import current_app, g, request

from mus.app.core.context import RequestContext
from mus.app.core.service import Service
from mus.rules.refusal import TooLarge, Unauthenticated

STRANGERS_BYTES = 16 * 1024


def current_service() -> Service:
    service: Service = current_app.extensions["mus"]
    return service


def client_address() -> str:
    return request.remote_addr or ""


def require_small_body() -> None:
    """Refuse more than a write without a token can need."""
    if (request.content_length or len(request.get_data())) > STRANGERS_BYTES:
        raise TooLarge("too_large", "that is more than the server takes at once")


def context_of_query_token(token: str) -> RequestContext:
    """Take a token from `?token=`, but only a viewer's: addresses end up in logs and histories."""
    context = RequestContext(current_service(), token, request_id=g.get("request_id"))
    if context.grant and context.grant.role != "viewer":
        raise Unauthenticated("token_in_query", "only a viewer's token may be sent as ?token=")
    return context
