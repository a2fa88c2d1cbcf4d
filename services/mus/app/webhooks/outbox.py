"""Queue webhooks' messages, in the transaction that moves the checkpoints."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime

import msgspec

from mus.app.core.service import Service
from mus.app.webhooks.notifications import Notification, notifications_in
from mus.audit.chain import BrokenHistory
from mus.store.outbox import Message
from mus.store.streams import Progress
from mus.store.webhooks import Webhook

log = logging.getLogger(__name__)


def fill_outbox(
    service: Service, scope: str, pending: Sequence[Progress], done: Mapping[str, int]
) -> dict[str, int]:
    """Queue the news up to the versions in `done`, and give those whose news is queued."""
    hooks = [hook for hook in service.webhooks.of_scope(scope) if hook.status == "active"]
    told, news = dict(done), []
    for each in pending if hooks else ():
        try:
            if each.stream in done:
                news += notifications_in(service, each.stream, each.checkpoint, done[each.stream])
        except BrokenHistory as error:
            log.exception("%s is parked until `mus rebuild`", each.stream)
            service.streams.park(each.stream, str(error))
            del told[each.stream]
    # Within one request, a match's own news comes before what its tournament made of it.
    news.sort(key=lambda item: (item.cause.at, item.cause.stream == scope))
    if messages := [_message(service, h, item) for item in news for h in hooks if _wants(h, item)]:
        service.outbox.add(messages)
    return told


def _wants(hook: Webhook, news: Notification) -> bool:
    subscribed = news.type in hook.events and news.unless not in hook.events
    return subscribed and datetime.fromisoformat(news.cause.at) >= hook.created_at


def _message(service: Service, hook: Webhook, news: Notification) -> Message:
    # The same after a crash makes the work be done again, and keyed, to hide the event's number.
    subject = f"{hook.id} {news.type} {news.cause.stream} {news.cause.version}".encode()
    message_id = "msg_" + service.keys.derive("message", subject)[:15].hex()
    at, facts = datetime.fromisoformat(news.cause.at), msgspec.json.encode(news.facts).decode()
    return Message(message_id, hook.id, news.type, at, facts)
