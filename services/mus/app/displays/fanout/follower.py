"""One open stream of Server-Sent Events."""

from collections.abc import Callable, Iterator
from threading import Event
from typing import NamedTuple, Self

from mus.app.core.clock import Clock
from mus.app.displays.fanout.frames import Chunk, Frame, GzipStream
from mus.store.grants import Grant

HEARTBEAT = b": heartbeat\n\n"
HEARTBEAT_SECONDS = 10.0
STALL_SECONDS = 20.0
RECONNECT_SOON = b"retry: 1000\n"

# A script cannot hear a comment, so a page's heartbeat is an event.
_LIVE = Chunk(b"event: pulse\ndata: live\n\n")
_BEHIND = Chunk(b"event: pulse\ndata: behind\n\n")


class Listener(NamedTuple):
    """Who follows a topic, and how."""

    grant: Grant | None
    is_page: bool = False
    """One of our own pages, and not a caller of the API."""
    gzip: bool = False
    pair: str | None = None
    """The one pair that it wants to hear of."""


class Follower:
    """Yields a reader's frames. Each gives the whole state, so a slow reader skips to the last."""

    def __init__(
        self, listener: Listener, leave: Callable[["Follower"], None], clock: Clock
    ) -> None:
        self.listener = listener
        self.hang_up: Callable[[], None] = lambda: None
        """Set by the HTTP server, to break off a write that the reader will never take."""
        self._leave = leave
        self._clock = clock
        self._news = Event()
        self._latest: Frame | None = None
        self._pulse = _LIVE
        self._ended = False
        self._writing_since: float | None = self._clock.monotonic()
        self._bytes = self._gzipped() if listener.gzip else (c.plain for c in self._chunks())

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> bytes:
        self._writing_since = None
        data = next(self._bytes)
        self._writing_since = self._clock.monotonic()
        return data

    def _gzipped(self) -> Iterator[bytes]:
        stream = GzipStream()
        yield from map(stream.write, self._chunks())
        yield stream.end()

    def _chunks(self) -> Iterator[Chunk]:
        is_page = self.listener.is_page
        held: Chunk | None = None
        told = None
        while not self._ended:
            if is_page and told is not self._pulse:
                yield (told := self._pulse)
            elif (frame := self._latest) and frame.whole != held:
                chunk = frame.after(held) if held or is_page else _opening(frame)
                held = frame.whole
                yield chunk
            elif self._clock.wait(self._news, HEARTBEAT_SECONDS):
                self._news.clear()
            else:
                yield (told := self._pulse) if is_page else Chunk(HEARTBEAT)

    def show(self, frame: Frame) -> None:
        if self._latest is None or frame.whole != self._latest.whole:
            self._latest = frame
            self._news.set()

    def tell_if_behind(self, behind: bool) -> None:
        if (pulse := _BEHIND if behind else _LIVE) is not self._pulse:
            self._pulse = pulse
            self._news.set()

    @property
    def stalled(self) -> bool:
        since = self._writing_since
        return since is not None and self._clock.monotonic() - since > STALL_SECONDS

    def close(self) -> None:
        self._ended = True
        self._news.set()
        self._leave(self)


def _opening(frame: Frame) -> Chunk:
    return Chunk(RECONNECT_SOON + frame.whole.plain)
