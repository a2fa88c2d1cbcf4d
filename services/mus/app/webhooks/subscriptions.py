"""Add, remove and try webhooks, and read their logs. A friendly's are the admin's."""

import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec import Struct

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import match_scope, new_id
from mus.app.core.lookup import find_scope
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.webhooks.guard import check_url
from mus.app.webhooks.payloads import Payload, payload_of, secret_of
from mus.rules.refusal import Conflict, NotFound
from mus.store.outbox import Attempt, Delivery, DeliveryStatus, Message
from mus.store.webhooks import Webhook

MOST_WEBHOOKS = 10

_ID = re.compile(r"[a-z0-9_]{1,64}")


class NewWebhook(Struct, frozen=True):
    url: str
    events: list[str]


class WebhookView(Struct, frozen=True):
    id: str
    url: str
    events: list[str]
    status: str
    failures: int
    created_at: datetime
    secret: str | None


class DeliveryView(Struct, frozen=True, omit_defaults=True):
    id: str
    type: str
    at: datetime
    status: DeliveryStatus
    due_at: datetime | None
    attempts: list[Attempt]
    payload: Payload | None = None
    """Left out in a list."""


def friendly_scope(match_id: str) -> str:
    if match_scope(match_id) != match_id:
        raise Conflict("not_a_friendly", "this match's webhooks are those of its tournament")
    return match_id


def create_webhook(context: RequestContext, scope: str, request: NewWebhook) -> WebhookView:
    service = context.service
    _require_owner(context, scope)

    def work(unit: UnitOfWork) -> str:
        check_url(request.url, service.settings.webhook_networks)
        if len(service.webhooks.of_scope(scope)) >= MOST_WEBHOOKS:
            raise Conflict(
                "too_many_webhooks", "there are {most} webhooks already", most=MOST_WEBHOOKS
            )
        events = list(dict.fromkeys(request.events))
        hook = Webhook(new_id("w"), scope, request.url, events, unit.now)
        service.webhooks.add(hook, context.actor)
        return hook.id

    return get_webhook(context, perform(context, scope, work).result)


def list_webhooks(context: RequestContext, scope: str, page: Page) -> Listing[WebhookView]:
    _require_owner(context, scope)
    service = context.service
    hooks = service.webhooks.of_scope(scope)
    return paged(hooks, page, lambda some: [_show(service, hook) for hook in some])


def get_webhook(context: RequestContext, webhook_id: str) -> WebhookView:
    return _show(context.service, _find(context, webhook_id))


def remove_webhook(context: RequestContext, webhook_id: str) -> WebhookView:
    service, hook = context.service, _find(context, webhook_id)

    def work(unit: UnitOfWork) -> None:
        service.webhooks.set_status(hook.id, "removed")
        service.outbox.give_up(hook.id)

    perform(context, hook.scope, work)
    return get_webhook(context, webhook_id)


def list_deliveries(context: RequestContext, webhook_id: str, page: Page) -> Listing[DeliveryView]:
    """List a webhook's deliveries, newest first."""
    hook = _find(context, webhook_id)
    found = context.service.outbox.newest(hook.id, page.cursor, page.limit + 1)
    following = str(found[-1].position) if len(found) > page.limit else None
    return Listing([_show_delivery(delivery) for delivery in found[: page.limit]], following)


def get_delivery(context: RequestContext, webhook_id: str, delivery_id: str) -> DeliveryView:
    hook = _find(context, webhook_id)
    delivery = _find_delivery(context.service, hook, delivery_id)
    return _show_delivery(delivery, payload_of(context.service, hook.scope, delivery))


def redeliver(context: RequestContext, webhook_id: str, delivery_id: str) -> DeliveryView:
    def queue(unit: UnitOfWork, hook: Webhook) -> str:
        unit.service.outbox.queue_again(_find_delivery(unit.service, hook, delivery_id).id)
        return delivery_id

    return _send_now(context, webhook_id, queue)


def ping(context: RequestContext, webhook_id: str) -> DeliveryView:
    def queue(unit: UnitOfWork, hook: Webhook) -> str:
        message = Message(f"msg_{secrets.token_hex(15)}", hook.id, "ping", unit.now, "{}")
        unit.service.outbox.add([message])
        return message.id

    return _send_now(context, webhook_id, queue)


def _send_now(
    context: RequestContext, webhook_id: str, queue: Callable[[UnitOfWork, Webhook], str]
) -> DeliveryView:
    hook = _find(context, webhook_id)

    def work(unit: UnitOfWork) -> str:
        if hook.status == "removed":
            raise Conflict("webhook_removed", "this webhook has been removed")
        context.service.webhooks.rest(hook.id, hook.failures, 0)
        return queue(unit, hook)

    return get_delivery(context, webhook_id, perform(context, hook.scope, work).result)


def _require_owner(context: RequestContext, scope: str) -> None:
    roles.require_organiser(context, scope)
    find_scope(context.service, scope)


def _find(context: RequestContext, webhook_id: str) -> Webhook:
    roles.require_token(context)
    hook = context.service.webhooks.get(webhook_id) if _ID.fullmatch(webhook_id) else None
    if hook is None:
        raise NotFound("webhook_not_found", "there is no webhook {id}", id=webhook_id[:64])
    roles.require_organiser(context, hook.scope)
    return hook


def _find_delivery(service: Service, hook: Webhook, delivery_id: str) -> Delivery:
    delivery = service.outbox.get(hook.id, delivery_id) if _ID.fullmatch(delivery_id) else None
    if delivery is None:
        raise NotFound(
            "delivery_not_found", "this webhook has no delivery {id}", id=delivery_id[:64]
        )
    return delivery


def _show(service: Service, hook: Webhook) -> WebhookView:
    secret = None if hook.status == "removed" else secret_of(service, hook.id)
    created_at = hook.created_at.astimezone(UTC)
    return WebhookView(
        hook.id, hook.url, hook.events, hook.status, hook.failures, created_at, secret
    )


def _show_delivery(delivery: Delivery, payload: Payload | None = None) -> DeliveryView:
    at, due_at = delivery.at.astimezone(UTC), delivery.due_at and delivery.due_at.astimezone(UTC)
    return DeliveryView(
        delivery.id, delivery.type, at, delivery.status, due_at, delivery.attempts, payload
    )
