from mus.api.routing import Routes, page_from
from mus.app.call import Call
from mus.app.ids import tournament_scope
from mus.app.webhooks import subscriptions
from mus.app.webhooks.subscriptions import friendly_scope
from mus.rules.text import Json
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
def create_webhook(call: Call, tournament: str, body: Json) -> Json:
    """Have a URL told what happens in a tournament (organiser)"""
    return subscriptions.create_webhook(call, tournament_scope(tournament), body)


@route(f"GET {OF_TOURNAMENT}", query=PageQuery, reply=page_of(WebhookSchema))
def list_webhooks(call: Call, tournament: str, query: Json) -> Json:
    """List a tournament's webhooks (organiser)"""
    return subscriptions.list_webhooks(call, tournament_scope(tournament), page_from(query))


@route(f"POST {OF_FRIENDLY}", body=NewWebhookSchema, reply=WebhookSchema, status=201)
def create_friendly_webhook(call: Call, match: str, body: Json) -> Json:
    """Have a URL told what happens in a friendly (admin)"""
    return subscriptions.create_webhook(call, friendly_scope(match), body)


@route(f"GET {OF_FRIENDLY}", query=PageQuery, reply=page_of(WebhookSchema))
def list_friendly_webhooks(call: Call, match: str, query: Json) -> Json:
    """List a friendly's webhooks (admin)"""
    return subscriptions.list_webhooks(call, friendly_scope(match), page_from(query))


@route(f"GET {WEBHOOK}", reply=WebhookSchema)
def get_webhook(call: Call, webhook: str) -> Json:
    """Read a webhook, with its secret (organiser)"""
    return subscriptions.get_webhook(call, webhook)


@route(f"DELETE {WEBHOOK}", reply=WebhookSchema)
def remove_webhook(call: Call, webhook: str) -> Json:
    """Remove a webhook, and give up its unsent messages (organiser)"""
    return subscriptions.remove_webhook(call, webhook)


@route(f"POST {WEBHOOK}/ping", reply=DeliveryWithPayloadSchema, status=201)
def ping_webhook(call: Call, webhook: str) -> Json:
    """Send a message that says nothing, to try the receiver (organiser)"""
    return subscriptions.ping(call, webhook)


@route(f"GET {WEBHOOK}/deliveries", query=PageQuery, reply=page_of(DeliverySchema))
def list_deliveries(call: Call, webhook: str, query: Json) -> Json:
    """Read the delivery log, newest first (organiser)"""
    return subscriptions.list_deliveries(call, webhook, page_from(query))


@route(f"GET {DELIVERY}", reply=DeliveryWithPayloadSchema)
def get_delivery(call: Call, webhook: str, delivery: str) -> Json:
    """Read one delivery, with its payload (organiser)"""
    return subscriptions.get_delivery(call, webhook, delivery)


@route(f"POST {DELIVERY}/redeliver", reply=DeliveryWithPayloadSchema)
def redeliver(call: Call, webhook: str, delivery: str) -> Json:
    """Send a message again, under the same id (organiser)"""
    return subscriptions.redeliver(call, webhook, delivery)
