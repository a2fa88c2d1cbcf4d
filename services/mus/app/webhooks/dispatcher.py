"""Send the messages that are due. Each receiver has a thread, so a dead one delays no other."""

import logging
import random
from datetime import timedelta
from threading import Thread

import msgspec

from mus.app.core.service import Service
from mus.app.webhooks.payloads import payload_of, signed_headers
from mus.app.webhooks.posting import Poster, PostResult
from mus.audit.chain import BrokenHistory
from mus.rules.refusal import Unavailable
from mus.store.outbox import Attempt, Delivery
from mus.store.webhooks import Webhook

RETRY_SECONDS = (2, 10, 60, 300, 1800, 7200, 18_000, 36_000, 86_400)
LONGEST_RETRY_AFTER = 3600
LONGEST_REST_SECONDS = 30
# Longer than any one attempt. If a worker dies, another takes over after this long.
LEASE_SECONDS = 40
MOST_RECEIVERS = 100
GIVE_UP_AFTER = timedelta(days=3)
FORGET_AFTER = timedelta(days=30)
GONE = 410

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, service: Service, poster: Poster | None = None) -> None:
        self._service = service
        self._poster = poster or Poster(service.settings.webhook_networks)
        self._busy: list[Thread] = []

    def send_due(self) -> list[Thread]:
        """Start a thread for each receiver that has something due, and give those threads."""
        self._busy = [thread for thread in self._busy if thread.is_alive()]
        leased = self._service.webhooks.lease_due(MOST_RECEIVERS - len(self._busy), LEASE_SECONDS)
        started = [Thread(target=self._serve, args=[each], daemon=True) for each in leased]
        for thread in started:
            thread.start()
            self._busy.append(thread)
        return started

    def tidy(self) -> None:
        self._service.outbox.tidy(GIVE_UP_AFTER, FORGET_AFTER)

    def _serve(self, webhook: str) -> None:
        try:
            while self._send_next(webhook):
                self._service.webhooks.extend_lease(webhook, LEASE_SECONDS)
            self._service.webhooks.extend_lease(webhook, 0)
        except Unavailable as refusal:
            log.warning("webhook %s must wait: %s", webhook, refusal)
        except Exception:
            log.exception("webhook %s failed, and will be tried again", webhook)

    def _send_next(self, webhook: str) -> bool:
        service = self._service
        hook, delivery = service.webhooks.get(webhook), service.outbox.next_due(webhook)
        if hook is None or hook.status == "removed" or delivery is None:
            return False
        at, started = service.clock.now(), service.clock.monotonic()
        answer = self._post(hook, delivery)
        took = round((service.clock.monotonic() - started) * 1000)
        attempt = Attempt(at, answer.status, answer.error, took)
        with service.database.transaction():
            # If a crash loses this note, the message is just sent once more.
            service.read_models.commit_lazily()
            self._note_receiver(hook, answer)
            self._note_delivery(delivery, attempt, answer)
        return answer.accepted

    def _post(self, hook: Webhook, delivery: Delivery) -> PostResult:
        try:
            body = msgspec.json.encode(payload_of(self._service, hook.scope, delivery))
        except BrokenHistory:
            return PostResult(error="the stored history is damaged")
        return self._poster.post(hook.url, signed_headers(self._service, delivery, body), body)

    def _note_receiver(self, hook: Webhook, answer: PostResult) -> None:
        """Record how a receiver answered. One that is down rests, for all its messages at once."""
        webhooks = self._service.webhooks
        if answer.status == GONE:
            webhooks.set_status(hook.id, "gone")
            self._service.outbox.give_up(hook.id)
        elif not answer.accepted:
            rest = min(2 ** min(hook.failures, 10) / 4, LONGEST_REST_SECONDS)
            asked = min(answer.retry_after, LONGEST_RETRY_AFTER)
            webhooks.rest(hook.id, hook.failures + 1, max(rest, asked))
        elif hook.failures or hook.status == "gone":
            webhooks.set_status(hook.id, "active")
            webhooks.rest(hook.id, 0, 0)

    def _note_delivery(self, delivery: Delivery, attempt: Attempt, answer: PostResult) -> None:
        record = self._service.outbox.record
        if answer.accepted:
            record(delivery, attempt, "delivered", None)
        elif delivery.failures >= len(RETRY_SECONDS):
            record(delivery, attempt, "failed", None)
        else:
            wait = RETRY_SECONDS[delivery.failures] * random.uniform(0.9, 1.1)
            record(delivery, attempt, "pending", wait)
