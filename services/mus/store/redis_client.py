"""Use Redis as a cache and for pub/sub. It may be flushed or away, so nothing here raises."""

import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import TypeVar, cast

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from mus.store.publisher import Publisher

T = TypeVar("T")

TIMEOUT_SECONDS = 0.5
KNOCK_SECONDS = 0.25
# Bounds how long a document stays stale if Redis missed the write that replaced it.
DOCUMENT_SECONDS = 5
WORKER_SECONDS = 5

APPENDED = "mus:appended"
"""Channel: the id of each stream that has grown."""
PROJECTED = "mus:projected"
"""Channel: the id of each scope whose read models have changed."""

log = logging.getLogger(__name__)


class RedisClient:
    def __init__(self, url: str) -> None:
        self.connection = Redis.from_url(
            url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._publisher = Publisher(self._publish)
        self._away = Lock()
        self._closed = Event()

    def close(self) -> None:
        self._closed.set()
        self._publisher.close()
        self.connection.close()

    def attempt(self, action: Callable[[], T]) -> T | None:
        """Run an action on Redis, or give None if it is away.

        After a failure no request waits for it, until a thread has heard from it again.
        """
        if self._away.locked():
            return None
        try:
            return action()
        except (RedisError, OSError) as error:
            if self._away.acquire(blocking=False):
                log.warning("Redis is away: %s", error)
                Thread(target=self._await_return, name="redis", daemon=True).start()
            return None

    def _await_return(self) -> None:
        try:
            while not self._closed.wait(KNOCK_SECONDS):
                with suppress(RedisError, OSError):
                    self.connection.ping()
                    log.info("Redis answers again")
                    return
        finally:
            self._away.release()

    def announce(self, channel: str, ids: Iterable[str]) -> None:
        """Publish ids on a channel, separated by spaces."""
        self._publisher.announce(channel, ids)

    def _publish(self, channel: str, message: str) -> None:
        self.attempt(lambda: self.connection.publish(channel, message))

    def document_tag(self, scope: str, name: str) -> str | None:
        """Give a document's current tag, by which a process knows that its own copy is good."""
        tag = self.attempt(lambda: self.connection.get(f"mus:document:{scope}:{name}"))
        return cast(bytes, tag).decode() if tag else None

    def keep_tags(self, scope: str, tags: Mapping[str, str], *, replace: bool) -> None:
        """Cache documents' tags. Readers do not `replace`, as a worker's may be newer."""
        batch = self.connection.pipeline(transaction=False)
        for name, tag in tags.items():
            batch.set(f"mus:document:{scope}:{name}", tag, ex=DOCUMENT_SECONDS, nx=not replace)
        self.attempt(batch.execute)

    def note_worker(self) -> None:
        self.attempt(lambda: self.connection.set("mus:worker", "alive", ex=WORKER_SECONDS))

    def has_worker(self) -> bool:
        return bool(self.attempt(lambda: self.connection.exists("mus:worker")))

    def note(self, name: str, text: str | None, seconds: int) -> None:
        """Leave a note for every process to read, or with None take it away."""
        if text is None:
            self.attempt(lambda: self.connection.delete(f"mus:note:{name}"))
        else:
            data = text.encode(errors="replace")  # A path need not be valid Unicode.
            self.attempt(lambda: self.connection.set(f"mus:note:{name}", data, ex=seconds))

    def noted(self, name: str) -> str | None:
        text = self.attempt(lambda: self.connection.get(f"mus:note:{name}"))
        return cast(bytes, text).decode() if text else None

    def answers(self) -> bool:
        return bool(self.attempt(self.connection.ping))
