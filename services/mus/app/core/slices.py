"""Do long work in slices, so that the loop that takes moves is never held for long.

Under gevent a request keeps the process until it waits for something, and `time.sleep` is such
a wait. A move waits several times, and each time it may have to let one slice end.
"""

import gc
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import IO, TypeVar

T = TypeVar("T")

BLOCK_BYTES = 2**16
SLICE_SECONDS = 0.0005
REST_SECONDS = 0.000001
"""Not 0, for which gevent would come back without looking at its sockets."""

THREAD_SLICE_SECONDS = 0.0001
OBJECTS_BETWEEN_COLLECTIONS = 4000
"""A collection cannot be sliced, and takes up to a microsecond for each new object."""


class Slicer:
    """Hands out a process's slices in turn, so that ten jobs hold a move up no more than one."""

    def __init__(self) -> None:
        self.is_on = False
        self._began = 0.0
        self._booked_until = 0.0

    def pause_if_due(self) -> None:
        now = time.monotonic()
        if now - self._began < SLICE_SECONDS:
            return
        turn = max(now, self._booked_until) + REST_SECONDS
        self._booked_until = turn + SLICE_SECONDS
        time.sleep(turn - now)
        self._began = time.monotonic()


_SLICER = Slicer()


def sliced(items: Iterable[T]) -> Iterator[T]:
    """Give the items, and let other requests run whenever a slice's time is used up.

    A loop that takes less than one slice never pauses, nor does a worker or a command.
    """
    return _pausing(items) if _SLICER.is_on else iter(items)


def _pausing(items: Iterable[T]) -> Iterator[T]:
    first_slice_ends = time.monotonic() + SLICE_SECONDS
    for item in items:
        if time.monotonic() > first_slice_ends:
            _SLICER.pause_if_due()
        yield item


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    """Read a file to its end, in slices."""
    return sliced(iter(partial(file.read, BLOCK_BYTES), b""))


def in_thread(work: Callable[[], T]) -> T:
    """Run pure code, which has no loop to give to `sliced`, where the interpreter slices it.

    It must not touch Postgres or Redis, whose connections belong to the loop.
    """
    if not _SLICER.is_on:
        return work()
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # gevent would print it with the arguments: names and cards.
            outcome.set_exception(error)

    from gevent import get_hub  # Workers and commands never get here.

    get_hub().threadpool.apply(run)
    return outcome.result()


def start_slicing() -> None:
    """Have long work give way to other requests, in a process that serves them."""
    _SLICER.is_on = True
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # The loop waits for `in_thread` after each of its own system calls.
    sys.setswitchinterval(THREAD_SLICE_SECONDS)
