"""Say to which server a tournament is sent. None of it is history, and the token is never shown."""

import re
from collections.abc import Iterable
from typing import Literal
from urllib.parse import unquote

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
from mus.store.publications import Publication
from mus.store.streams import Progress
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
    token = _token_in(to.token.strip())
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
    if is_sent(it, state, context.service.streams.of_scope(scope)):
        return PublicationView("sent", it.url, sent_at)
    due_at = timestamp(it.due_at)
    if it.trouble:
        return PublicationView("failing", it.url, sent_at, due_at, it.trouble, it.detail)
    return PublicationView("waiting", it.url, sent_at, due_at)


def is_sent(it: Publication, state: Tournament, streams: Iterable[Progress]) -> bool:
    return (it.version, it.match_events) == (state.seq, exported_match_events(state, streams))


def exported_match_events(state: Tournament, streams: Iterable[Progress]) -> int:
    """A settled match can grow without its tournament, as by a referee's note."""
    fixtures = ((state.fixtures.get(each.stream), each.version) for each in streams)
    return sum(events for it, events in fixtures if it and it.status in ("settled", "void"))


def sealed_for(scope: str, url: str) -> str:
    """A token opens only for the address that it was given with."""
    return f"publication {scope} {url}"


def _organised(context: RequestContext, scope: str) -> Tournament:
    roles.require_organiser(context, scope)
    return find_tournament(context.service, scope).now


def _token_in(pasted: str) -> str:
    """A secretary is given it as a sign-in link, to which a chat app may have added."""
    link = re.search(r"/enter/([^/?#\s]*)", pasted)
    return unquote(link[1]) if link else pasted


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
