"""Routes for webhooks and their deliveries."""

from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.ids import tournament_scope
from mus.app.core.paging import Listing, Page
from mus.app.webhooks import subscriptions
from mus.app.webhooks.subscriptions import DeliveryView, NewWebhook, WebhookView, friendly_scope
from mus.schemas.common import page_of
from mus.schemas.queries import PageQuery
from mus.schemas.webhooks import (
    DeliverySchema,
    DeliveryWithPayloadSchema,
    NewWebhookSchema,
    WebhookSchema,
)

route = Routes("webhooks", "Signed messages to other programs, and the log of their delivery")

OF_TOURNAMENT = "/tournaments/<tournament>/webhooks"
OF_FRIENDLY = "/matches/<match>/webhooks"
WEBHOOK = "/webhooks/<webhook>"
DELIVERY = f"{WEBHOOK}/deliveries/<delivery>"


@route(f"POST {OF_TOURNAMENT}", body=NewWebhookSchema, reply=WebhookSchema, status=201)
def create_webhook(context: RequestContext, tournament: str, body: NewWebhook) -> WebhookView:
    """Have a URL told what happens in a tournament (organiser)"""
    return subscriptions.create_webhook(context, tournament_scope(tournament), body)


@route(f"GET {OF_TOURNAMENT}", query=PageQuery, reply=page_of(WebhookSchema))
def list_webhooks(context: RequestContext, tournament: str, query: Page) -> Listing[WebhookView]:
    """List a tournament's webhooks (organiser)"""
    return subscriptions.list_webhooks(context, tournament_scope(tournament), query)


@route(f"POST {OF_FRIENDLY}", body=NewWebhookSchema, reply=WebhookSchema, status=201)
def create_friendly_webhook(context: RequestContext, match: str, body: NewWebhook) -> WebhookView:
    """Have a URL told what happens in a friendly (admin)"""
    return subscriptions.create_webhook(context, friendly_scope(match), body)


@route(f"GET {OF_FRIENDLY}", query=PageQuery, reply=page_of(WebhookSchema))
def list_friendly_webhooks(
    context: RequestContext, match: str, query: Page
) -> Listing[WebhookView]:
    """List a friendly's webhooks (admin)"""
    return subscriptions.list_webhooks(context, friendly_scope(match), query)


@route(f"GET {WEBHOOK}", reply=WebhookSchema)
def get_webhook(context: RequestContext, webhook: str) -> WebhookView:
    """Read a webhook, with its secret (organiser)"""
    return subscriptions.get_webhook(context, webhook)


@route(f"DELETE {WEBHOOK}", reply=WebhookSchema)
def remove_webhook(context: RequestContext, webhook: str) -> WebhookView:
    """Remove a webhook, and give up its unsent messages (organiser)"""
    return subscriptions.remove_webhook(context, webhook)


@route(f"POST {WEBHOOK}/ping", reply=DeliveryWithPayloadSchema, status=201)
def ping_webhook(context: RequestContext, webhook: str) -> DeliveryView:
    """Send a message that says nothing, to try the receiver (organiser)"""
    return subscriptions.ping(context, webhook)


@route(f"GET {WEBHOOK}/deliveries", query=PageQuery, reply=page_of(DeliverySchema))
def list_deliveries(context: RequestContext, webhook: str, query: Page) -> Listing[DeliveryView]:
    """Read the delivery log, newest first (organiser)"""
    return subscriptions.list_deliveries(context, webhook, query)


@route(f"GET {DELIVERY}", reply=DeliveryWithPayloadSchema)
def get_delivery(context: RequestContext, webhook: str, delivery: str) -> DeliveryView:
    """Read one delivery, with its payload (organiser)"""
    return subscriptions.get_delivery(context, webhook, delivery)


@route(f"POST {DELIVERY}/redeliver", reply=DeliveryWithPayloadSchema)
def redeliver(context: RequestContext, webhook: str, delivery: str) -> DeliveryView:
    """Send a message again, under the same id (organiser)"""
    return subscriptions.redeliver(context, webhook, delivery)
