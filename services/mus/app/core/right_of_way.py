"""Have a worker's long computations stand aside while it settles.

Threads share one interpreter. Settling gives it up at every query, and would have to ask for it
back each time.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Condition
from typing import TypeVar

T = TypeVar("T")

ITEMS_BETWEEN_LOOKS = 64
LONGEST_WAIT_SECONDS = 0.25
"""So that a worker that always has something to settle still gets its other work done."""
SWITCH_SECONDS = 0.0002


class RightOfWay:
    def __init__(self) -> None:
        self._holders = 0
        self._changed = Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._changed:
            self._holders += 1
        try:
            yield
        finally:
            with self._changed:
                self._holders -= 1
                self._changed.notify_all()

    def giving_way(self, items: Iterable[T], every: int = ITEMS_BETWEEN_LOOKS) -> Iterator[T]:
        """Give the items, but wait now and then until nobody has the right of way."""
        for number, item in enumerate(items):
            if self._holders and number % every == 0:
                with self._changed:
                    self._changed.wait_for(lambda: not self._holders, LONGEST_WAIT_SECONDS)
            yield item


def switch_threads_sooner() -> None:
    """Shorten the wait for the interpreter of a thread that has yet to take the right of way."""
    sys.setswitchinterval(SWITCH_SECONDS)
