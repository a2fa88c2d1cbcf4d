"""What an organiser does with webhooks. A friendly's are the admin's."""

import re
import secrets
from collections.abc import Callable
from datetime import UTC

from mus.app import access
from mus.app.call import Call
from mus.app.change import Change, perform
from mus.app.finding import find_match, find_tournament
from mus.app.ids import is_tournament, match_scope, new_id
from mus.app.paging import Page, paged
from mus.app.service import Service
from mus.app.webhooks.guard import check_url
from mus.app.webhooks.payloads import payload_of, secret_of
from mus.rules.refusal import Conflict, NotFound
from mus.rules.text import Json
from mus.store.outbox import Delivery, Message
from mus.store.webhooks import Webhook

MOST_WEBHOOKS = 10

_ID = re.compile(r"[a-z0-9_]{1,64}")


def friendly_scope(match_id: str) -> str:
    if match_scope(match_id) != match_id:
        raise Conflict("not_a_friendly", "this match's webhooks are those of its tournament")
    return match_id


def create_webhook(call: Call, scope: str, body: Json) -> Json:
    service = call.service
    _require_owner(call, scope)

    def work(change: Change) -> None:
        check_url(body["url"], service.settings.webhook_networks)
        change.lock()
        if len(service.webhooks.of_scope(scope)) >= MOST_WEBHOOKS:
            raise Conflict(
                "too_many_webhooks", "there are {most} webhooks already", most=MOST_WEBHOOKS
            )
        events = list(dict.fromkeys(body["events"]))
        hook = Webhook(new_id("w"), scope, body["url"], events, change.now)
        service.webhooks.add(hook, call.actor)
        change.made.append(hook.id)

    return get_webhook(call, perform(call, scope, work).made[0])


def list_webhooks(call: Call, scope: str, page: Page) -> Json:
    _require_owner(call, scope)
    service = call.service
    hooks = service.webhooks.of_scope(scope)
    return paged(hooks, page, lambda some: [_show(service, hook) for hook in some])


def get_webhook(call: Call, webhook_id: str) -> Json:
    return _show(call.service, _find(call, webhook_id))


def remove_webhook(call: Call, webhook_id: str) -> Json:
    service, hook = call.service, _find(call, webhook_id)

    def work(change: Change) -> None:
        change.begin()
        service.webhooks.set_status(hook.id, "removed")
        service.outbox.give_up(hook.id)

    perform(call, hook.scope, work)
    return get_webhook(call, webhook_id)


def list_deliveries(call: Call, webhook_id: str, page: Page) -> Json:
    """Newest first."""
    hook = _find(call, webhook_id)
    found = call.service.outbox.newest(hook.id, page.cursor, page.limit + 1)
    return {
        "items": [_show_delivery(delivery) for delivery in found[: page.limit]],
        "next": str(found[-1].position) if len(found) > page.limit else None,
    }


def get_delivery(call: Call, webhook_id: str, delivery_id: str) -> Json:
    hook = _find(call, webhook_id)
    delivery = _find_delivery(call.service, hook, delivery_id)
    return _show_delivery(delivery) | {"payload": payload_of(call.service, hook.scope, delivery)}


def redeliver(call: Call, webhook_id: str, delivery_id: str) -> Json:
    def queue(change: Change, hook: Webhook) -> str:
        change.service.outbox.queue_again(_find_delivery(change.service, hook, delivery_id).id)
        return delivery_id

    return _send_now(call, webhook_id, queue)


def ping(call: Call, webhook_id: str) -> Json:
    def queue(change: Change, hook: Webhook) -> str:
        message = Message(f"msg_{secrets.token_hex(15)}", hook.id, "ping", change.now, "{}")
        change.service.outbox.add([message])
        return message.id

    return _send_now(call, webhook_id, queue)


def _send_now(call: Call, webhook_id: str, queue: Callable[[Change, Webhook], str]) -> Json:
    hook = _find(call, webhook_id)

    def work(change: Change) -> None:
        if hook.status == "removed":
            raise Conflict("webhook_removed", "this webhook has been removed")
        change.begin()
        call.service.webhooks.rest(hook.id, hook.failures, 0)
        change.made.append(queue(change, hook))

    return get_delivery(call, webhook_id, perform(call, hook.scope, work).made[0])


def _require_owner(call: Call, scope: str) -> None:
    access.require_organiser(call, scope)
    (find_tournament if is_tournament(scope) else find_match)(call.service, scope)


def _find(call: Call, webhook_id: str) -> Webhook:
    access.require_token(call)
    hook = call.service.webhooks.get(webhook_id) if _ID.fullmatch(webhook_id) else None
    if hook is None:
        raise NotFound("webhook_not_found", "there is no webhook {id}", id=webhook_id[:64])
    access.require_organiser(call, hook.scope)
    return hook


def _find_delivery(service: Service, hook: Webhook, delivery_id: str) -> Delivery:
    delivery = service.outbox.get(hook.id, delivery_id) if _ID.fullmatch(delivery_id) else None
    if delivery is None:
        raise NotFound(
            "delivery_not_found", "this webhook has no delivery {id}", id=delivery_id[:64]
        )
    return delivery


def _show(service: Service, hook: Webhook) -> Json:
    return {
        "id": hook.id,
        "url": hook.url,
        "events": hook.events,
        "status": hook.status,
        "failures": hook.failures,
        "created_at": hook.created_at.astimezone(UTC),
        "secret": None if hook.status == "removed" else secret_of(service, hook.id),
    }


def _show_delivery(delivery: Delivery) -> Json:
    return {
        "id": delivery.id,
        "type": delivery.type,
        "at": delivery.at.astimezone(UTC),
        "status": delivery.status,
        "due_at": delivery.due_at and delivery.due_at.astimezone(UTC),
        "attempts": delivery.attempts,
    }
