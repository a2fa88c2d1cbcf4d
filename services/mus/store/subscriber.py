"""Learn that live streams are out of date: at once from Redis, or else by asking Postgres."""

import logging
import time
from collections.abc import Callable, Collection
from contextlib import closing
from datetime import datetime
from threading import Event

from redis import RedisError

from mus.store.database import Database
from mus.store.redis_client import APPENDED, PROJECTED, RedisClient

Notice = tuple[str, str]
"""A channel, and an id that was announced on it."""

QUIET_SECONDS = 5.0
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Subscriber:
    def __init__(self, database: Database, redis: RedisClient) -> None:
        self._database = database
        self._redis = redis
        self.subscribed = False

    def versions(self, streams: Collection[str]) -> dict[str, int]:
        query = "SELECT id, version FROM streams WHERE id = ANY(%s)"
        return dict(self._database.rows(query, (list(streams),))) if streams else {}

    def checkpoint(self, stream: str) -> int:
        row = self._database.row("SELECT checkpoint FROM streams WHERE id = %s", (stream,))
        return int(row[0]) if row else 0

    def latest(self, stream: str, kind: str) -> tuple[datetime, str] | None:
        """The time and body of a stream's last event of one type."""
        row = self._database.row(
            "SELECT at, body FROM events WHERE stream = %s AND type = %s"
            " ORDER BY version DESC LIMIT 1",
            (stream, kind),
        )
        return (row[0], row[1]) if row else None

    def revoked(self, grants: Collection[str]) -> set[str]:
        if not grants:
            return set()
        query = "SELECT id FROM grants WHERE id = ANY(%s) AND revoked_at IS NOT NULL"
        return {grant for (grant,) in self._database.rows(query, (list(grants),))}

    def listen(self, hear: Callable[[Notice], None], stopping: Event) -> None:
        """Pass on every announcement until told to stop, subscribing again whenever need be."""
        while not stopping.is_set():
            try:
                self._subscribe(hear, stopping)
            except (RedisError, OSError) as error:
                if self.subscribed:
                    log.warning("Redis is away, so live streams ask Postgres: %s", error)
            self.subscribed = False
            stopping.wait(RETRY_SECONDS)

    def _subscribe(self, hear: Callable[[Notice], None], stopping: Event) -> None:
        with closing(self._redis.connection.pubsub()) as subscription:  # type: ignore[no-untyped-call]
            subscription.subscribe(APPENDED, PROJECTED)
            heard_at = time.monotonic()
            while not stopping.is_set():
                if message := subscription.get_message(timeout=0.1):
                    heard_at, self.subscribed = time.monotonic(), True
                    if message["type"] == "message":
                        for name in message["data"].decode(errors="replace").split():
                            hear((message["channel"].decode(), name))
                # A connection that died without a word looks just like a quiet one.
                elif time.monotonic() > heard_at + 2 * QUIET_SECONDS:
                    raise TimeoutError("no answer to a ping")
                elif time.monotonic() > heard_at + QUIET_SECONDS:
                    subscription.ping()
