"""Publishing without waiting to hear how many listened: the wait would be a fifth of a move."""

from threading import Lock

from redis import Redis
from redis.connection import AbstractConnection


class Herald:
    """Has a connection of its own, on which Redis never answers."""

    def __init__(self, redis: Redis) -> None:
        pool = redis.connection_pool
        self._connection: AbstractConnection = pool.connection_class(**pool.connection_kwargs)
        self._connected = False
        self._lock = Lock()

    def publish(self, channel: str, message: str) -> None:
        with self._lock:
            was_connected, self._connected = self._connected, False
            if not was_connected:
                self._connect()
            self._send("PUBLISH", channel, message)
            self._connected = True

    def close(self) -> None:
        self._connection.disconnect()  # type: ignore[no-untyped-call]

    def _connect(self) -> None:
        self.close()
        self._send("CLIENT", "REPLY", "OFF")

    def _send(self, *command: str) -> None:
        self._connection.send_command(*command)  # type: ignore[no-untyped-call]
