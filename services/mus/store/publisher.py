"""Publish to Redis from a thread, so that no move waits and many can share one message."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread

PAUSE_SECONDS = 0.004

News = tuple[str, list[str]]


class Publisher:
    """Sends a notice at once after a quiet spell, and batches those that follow closely."""

    def __init__(self, publish: Callable[[str, str], object]) -> None:
        self._publish = publish
        self._queue: SimpleQueue[News | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="herald", daemon=True)
        self._started = Lock()

    def announce(self, channel: str, ids: Iterable[str]) -> None:
        self._queue.put((channel, list(ids)))
        if self._started.acquire(blocking=False):
            self._thread.start()

    def close(self) -> None:
        self._queue.put(None)
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while True:
            batch = self._next_batch()
            channels: dict[str, set[str]] = {}
            for channel, ids in filter(None, batch):
                channels.setdefault(channel, set()).update(ids)
            for channel, streams in channels.items():
                self._publish(channel, " ".join(streams))
            if None in batch:
                return
            time.sleep(PAUSE_SECONDS)

    def _next_batch(self) -> list[News | None]:
        batch = [self._queue.get()]
        with suppress(Empty):
            while True:
                batch.append(self._queue.get_nowait())
        return batch
