"""One open stream of Server-Sent Events."""

from collections.abc import Callable
from threading import Event
from typing import Self

from mus.app.core.clock import Clock
from mus.store.grants import Grant

HEARTBEAT = b": heartbeat\n\n"
HEARTBEAT_SECONDS = 10.0
STALL_SECONDS = 20.0
RECONNECT_SOON = b"retry: 1000\n"


class Follower:
    """Yields a reader's frames. Each is the whole state, so a slow reader skips to the latest."""

    def __init__(
        self, grant: Grant | None, leave: Callable[["Follower"], None], clock: Clock
    ) -> None:
        self.grant = grant
        self.hang_up: Callable[[], None] = lambda: None
        """Set by the HTTP server, to break off a write that the reader will never take."""
        self._leave = leave
        self._clock = clock
        self._news = Event()
        self._latest = self._sent = b""
        self._ended = False
        self._writing_since: float | None = self._clock.monotonic()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> bytes:
        self._writing_since = None
        chunk = self._next_chunk()
        self._writing_since = self._clock.monotonic()
        return chunk

    def _next_chunk(self) -> bytes:
        while not self._ended and self._latest == self._sent:
            if not self._clock.wait(self._news, HEARTBEAT_SECONDS):
                return HEARTBEAT
            self._news.clear()
        if self._ended:
            raise StopIteration
        first, self._sent = not self._sent, self._latest
        return RECONNECT_SOON + self._sent if first else self._sent

    def show(self, frame: bytes) -> None:
        if frame != self._latest:
            self._latest = frame
            self._news.set()

    @property
    def stalled(self) -> bool:
        since = self._writing_since
        return since is not None and self._clock.monotonic() - since > STALL_SECONDS

    def close(self) -> None:
        self._ended = True
        self._news.set()
        self._leave(self)
