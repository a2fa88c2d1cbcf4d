"""The queue of checks of uploaded files, and their reports. In Redis, so no backup holds them."""

from typing import cast

from mus.store.redis_client import RedisClient

LEASE_SECONDS = 3
"""A place is lost after this long without a word. Until then a killed process holds up the rest."""

_QUEUE = "mus:checks"


class CheckQueue:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis

    def stay(self, ticket: str, *, running: bool = False) -> int | None:
        """Take or keep a place, and count those ahead of it. None if Redis is away.

        After a flush all come back by themselves, and the one that is `running` at the front.
        """
        return self._redis.attempt(lambda: self._stay(ticket, running))

    def place_of(self, ticket: str) -> int | None:
        """Count those ahead of a ticket. None if it is not in the queue."""
        living = self._redis.attempt(self._living) or []
        return living.index(ticket) if ticket in living else None

    def leave(self, ticket: str) -> None:
        batch = self._redis.connection.pipeline()
        batch.lrem(_QUEUE, 0, ticket)
        batch.delete(_lease(ticket))
        self._redis.attempt(batch.execute)

    def _stay(self, ticket: str, running: bool) -> int:
        connection = self._redis.connection
        connection.set(_lease(ticket), "", ex=LEASE_SECONDS)
        while ticket not in (living := self._living()):
            (connection.lpush if running else connection.rpush)(_QUEUE, ticket)
            connection.set(_lease(ticket), "", ex=LEASE_SECONDS)
        return living.index(ticket)

    def _living(self) -> list[str]:
        """The tickets in order, after dropping those whose lease has run out."""
        connection, living = self._redis.connection, []
        for ticket in map(bytes.decode, cast("list[bytes]", connection.lrange(_QUEUE, 0, -1))):
            if connection.exists(_lease(ticket)):
                living.append(ticket)
            else:
                connection.lrem(_QUEUE, 0, ticket)
        return living


class CheckReports:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis

    def keep(self, check_id: str, data: bytes, seconds: int) -> None:
        name = f"{_QUEUE}:report:{check_id}"
        self._redis.attempt(lambda: self._redis.connection.set(name, data, ex=seconds))

    def kept(self, check_id: str) -> bytes | None:
        name = f"{_QUEUE}:report:{check_id}"
        return cast("bytes | None", self._redis.attempt(lambda: self._redis.connection.get(name)))


def _lease(ticket: str) -> str:
    return f"{_QUEUE}:lease:{ticket}"
