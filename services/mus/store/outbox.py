"""Messages for webhooks, when each is due, and what became of each attempt."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Final, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from psycopg.rows import TupleRow

from mus.store.database import Database

DeliveryStatus = Literal["pending", "delivered", "failed"]

_COLUMNS: Final = "id, webhook, type, at, facts, position, status, due_at, failures, attempts"


class Message(Struct, frozen=True):
    id: str
    webhook: str
    type: str
    at: datetime
    facts: str


class Attempt(Struct, frozen=True):
    at: datetime
    status: int | None
    error: str | None
    milliseconds: int


class Delivery(Message, frozen=True):
    position: int
    status: DeliveryStatus
    due_at: datetime | None
    failures: int
    attempts: list[Attempt]


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, messages: Sequence[Message]) -> None:
        self._database.run(
            "INSERT INTO deliveries (id, webhook, type, at, facts)"
            " SELECT * FROM json_to_recordset(%s::json)"
            " AS message (id text, webhook text, type text, at timestamptz, facts text)"
            " ON CONFLICT (id) DO NOTHING",
            (msgspec.json.encode(messages).decode(),),
        )

    def get(self, webhook: str, delivery: str) -> Delivery | None:
        query = f"SELECT {_COLUMNS} FROM deliveries WHERE webhook = %s AND id = %s"
        row = self._database.row(query, (webhook, delivery))
        return _delivery(row) if row else None

    def newest(self, webhook: str, up_to: int | None, limit: int) -> list[Delivery]:
        rows = self._database.rows(
            f"SELECT {_COLUMNS} FROM deliveries WHERE webhook = %s AND position <= %s::bigint"
            " ORDER BY position DESC LIMIT %s",
            (webhook, 2**63 - 1 if up_to is None else up_to, limit),
        )
        return [_delivery(row) for row in rows]

    def next_due(self, webhook: str) -> Delivery | None:
        row = self._database.row(
            f"SELECT {_COLUMNS} FROM deliveries WHERE webhook = %s AND due_at <= now()"
            " ORDER BY position LIMIT 1",
            (webhook,),
        )
        return _delivery(row) if row else None

    def record(
        self, delivery: Delivery, attempt: Attempt, status: DeliveryStatus, retry_in: float | None
    ) -> None:
        """Log an attempt and set the status, unless a redelivery or a removal came meanwhile."""
        self._database.run(
            "UPDATE deliveries SET attempts = attempts || %s::jsonb WHERE id = %s",
            (msgspec.json.encode([attempt]).decode(), delivery.id),
        )
        self._database.run(
            "UPDATE deliveries SET status = %s, failures = failures + %s,"
            " due_at = now() + make_interval(secs => %s) WHERE id = %s AND due_at = %s",
            (status, int(status != "delivered"), retry_in, delivery.id, delivery.due_at),
        )

    def queue_again(self, delivery: str) -> None:
        self._database.run(
            "UPDATE deliveries SET status = 'pending', due_at = now(), queued = now(), failures = 0"
            " WHERE id = %s",
            (delivery,),
        )

    def give_up(self, webhook: str) -> None:
        self._database.run(
            "UPDATE deliveries SET status = 'failed', due_at = NULL"
            " WHERE webhook = %s AND due_at IS NOT NULL",
            (webhook,),
        )

    def waiting(self) -> tuple[int, float]:
        """How many messages are still to be sent, and the age in seconds of the oldest."""
        [(count, oldest)] = self._database.rows(
            "SELECT count(*), coalesce(extract(epoch FROM now() - min(queued)), 0)::float"
            " FROM deliveries WHERE due_at IS NOT NULL"
        )
        return count, oldest

    def tidy(self, give_up_after: timedelta, forget_after: timedelta) -> None:
        self._database.run(
            "UPDATE deliveries SET status = 'failed', due_at = NULL"
            " WHERE due_at IS NOT NULL AND queued < now() - %s",
            (give_up_after,),
        )
        self._database.run("DELETE FROM deliveries WHERE queued < now() - %s", (forget_after,))


def _delivery(row: TupleRow) -> Delivery:
    return replace(Delivery(*row), attempts=msgspec.convert(row[-1], list[Attempt]))
