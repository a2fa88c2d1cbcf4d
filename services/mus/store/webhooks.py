"""Store webhooks, and the leases by which one worker at a time serves each."""

from datetime import datetime
from typing import Final, Literal

from msgspec import Struct

from mus.store.database import Database

WebhookStatus = Literal["active", "gone", "removed"]

_COLUMNS: Final = "id, scope, url, events, created_at, status, failures"


class Webhook(Struct, frozen=True):
    id: str
    scope: str
    url: str
    events: list[str]
    created_at: datetime
    status: WebhookStatus = "active"
    failures: int = 0


class Webhooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, hook: Webhook, created_by: str) -> None:
        self._database.run(
            "INSERT INTO webhooks (id, scope, url, events, created_at, created_by)"
            " VALUES (%s, %s, %s, %s, %s, %s)",
            (hook.id, hook.scope, hook.url, hook.events, hook.created_at, created_by),
        )

    def get(self, webhook: str) -> Webhook | None:
        row = self._database.row(f"SELECT {_COLUMNS} FROM webhooks WHERE id = %s", (webhook,))
        return Webhook(*row) if row else None

    def of_scope(self, scope: str) -> list[Webhook]:
        rows = self._database.rows(
            f"SELECT {_COLUMNS} FROM webhooks WHERE scope = %s AND status <> 'removed'"
            " ORDER BY created_at, id",
            (scope,),
        )
        return [Webhook(*row) for row in rows]

    def set_status(self, webhook: str, status: WebhookStatus) -> None:
        query = "UPDATE webhooks SET status = %s WHERE id = %s AND status <> 'removed'"
        self._database.run(query, (status, webhook))

    def rest(self, webhook: str, failures: int, seconds: float) -> None:
        self._database.run(
            "UPDATE webhooks SET failures = %s,"
            " rests_until = coalesce(now() + make_interval(secs => %s), 'epoch') WHERE id = %s",
            (failures, seconds or None, webhook),
        )

    def lease_due(self, most: int, seconds: float) -> list[str]:
        """Take receivers that have something due, and that no other worker is serving.

        A lease that ends much later than a new one would was made before the clock was set back.
        """
        rows = self._database.rows(
            "UPDATE webhooks SET leased_until = now() + make_interval(secs => %s) WHERE id IN ("
            " SELECT id FROM webhooks WHERE status <> 'removed'"
            " AND (leased_until <= now() OR leased_until > now() + 2 * make_interval(secs => %s))"
            " AND rests_until <= now()"
            " AND id IN (SELECT webhook FROM deliveries WHERE due_at <= now())"
            " ORDER BY leased_until LIMIT %s FOR NO KEY UPDATE SKIP LOCKED) RETURNING id",
            (seconds, seconds, most),
        )
        return [webhook for (webhook,) in rows]

    def extend_lease(self, webhook: str, seconds: float) -> None:
        """Hold a receiver for this much longer; zero gives the lease back."""
        self._database.run(
            "UPDATE webhooks SET leased_until = now() + make_interval(secs => %s) WHERE id = %s",
            (seconds, webhook),
        )
