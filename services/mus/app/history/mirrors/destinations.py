"""Say to which server a tournament is sent. None of it is history, and the token is never shown."""

from typing import Literal

from msgspec import Struct

from mus.app.access import roles
from mus.app.core.clock import timestamp
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_tournament
from mus.app.core.mirrored import require_local
from mus.app.core.service import Service
from mus.app.history.export import is_withheld
from mus.app.webhooks.guard import check_url, read_target
from mus.rules.refusal import Refusal
from mus.tournament.state import Tournament


class MirrorDestination(Struct, frozen=True):
    url: str
    token: str


class PublicationView(Struct, frozen=True):
    status: Literal["off", "awaits_draw", "waiting", "failing", "sent"]
    url: str | None = None
    sent_at: str | None = None
    next_try_at: str | None = None
    trouble: str | None = None
    detail: str | None = None


def set_destination(context: RequestContext, scope: str, to: MirrorDestination) -> PublicationView:
    service = context.service
    _organised(context, scope)
    require_local(service, scope)
    url = _server_address(service, to.url)
    token = to.token.strip().rpartition("/")[2]  # A secretary is given it as a sign-in link.
    if not (token and token.isascii() and token.isprintable()):
        raise Refusal("not_a_token", "that is not a token")
    sealed = service.keys.seal(sealed_for(scope, url), token.encode())
    service.publications.put(scope, url, sealed, service.clock.now())
    return get_publication(context, scope)


def send_again(context: RequestContext, scope: str) -> None:
    """Have a worker send it at once, changed or not."""
    _organised(context, scope)
    service = context.service
    if it := service.publications.get(scope):
        service.publications.put(scope, it.url, it.sealed_token, service.clock.now())


def stop_publishing(context: RequestContext, scope: str) -> PublicationView:
    _organised(context, scope)
    context.service.publications.remove(scope)
    return PublicationView("off")


def get_publication(context: RequestContext, scope: str) -> PublicationView:
    state = _organised(context, scope)
    if (it := context.service.publications.get(scope)) is None:
        return PublicationView("off")
    sent_at = timestamp(it.sent_at) if it.sent_at else None
    if is_withheld(state):
        return PublicationView("awaits_draw", it.url)
    if it.version == state.seq:
        return PublicationView("sent", it.url, sent_at)
    due_at = timestamp(it.due_at)
    if it.trouble:
        return PublicationView("failing", it.url, sent_at, due_at, it.trouble, it.detail)
    return PublicationView("waiting", it.url, sent_at, due_at)


def sealed_for(scope: str, url: str) -> str:
    """A token opens only for the address that it was given with."""
    return f"publication {scope} {url}"


def _organised(context: RequestContext, scope: str) -> Tournament:
    roles.require_organiser(context, scope)
    return find_tournament(context.service, scope).now


def _server_address(service: Service, url: str) -> str:
    """Keep only the scheme and the host: a pasted sign-in link has a token in its path."""
    try:
        target = read_target(url.strip())
    except Refusal as refusal:
        raise Refusal(
            "invalid_url", "a server's address is http:// or https:// and a host"
        ) from refusal
    address = f"{'https' if target.secure else 'http'}://{target.authority}"
    check_url(address, service.settings.webhook_networks)
    return address
