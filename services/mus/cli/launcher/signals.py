"""Turns a request to stop into an orderly exit."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class _Stop(BaseException):
    """Raised by a stop signal. Not an Exception, so that no retry loop swallows it."""


@contextmanager
def until_stopped() -> Iterator[None]:
    """Leave the block quietly on Ctrl-C, SIGTERM or a closed terminal."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        numbers.append(signal.SIGHUP)

    def stop(*_: object) -> None:
        # A second Ctrl-C must not cut the tidying short. Under SIG_IGN, Python would print
        # a traceback for a signal that came together with this one.
        for number in numbers:
            signal.signal(number, lambda *_: None)
        raise _Stop

    previous = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    except _Stop:
        for number in numbers:  # Unlike a handler, this lasts while Python shuts down.
            signal.signal(number, signal.SIG_IGN)
    else:
        for number, handler in previous.items():
            signal.signal(number, handler)


@contextmanager
def interrupted_by_termination() -> Iterator[None]:
    """Treat SIGTERM like Ctrl-C, so that unfinished work is cleared away."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
