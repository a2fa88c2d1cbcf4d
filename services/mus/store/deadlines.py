"""Bound a caller's wait for Postgres. A frozen server keeps its sockets open and says nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus
from psycopg.rows import TupleRow

T = TypeVar("T")


@dataclass
class _Deadline:
    seconds: float | None = None
    missed: bool = False


_current: ContextVar[_Deadline | None] = ContextVar("deadline", default=None)


@contextmanager
def answered_within(seconds: float) -> Iterator[None]:
    """Give up a statement after this long, and then try no other until the block ends.

    The time is each statement's, so work that is long but gets its answers is not cut short.
    """
    deadline = _Deadline(seconds)
    before = _current.set(deadline)
    try:
        yield
    finally:
        _current.reset(before)
        deadline.seconds, deadline.missed = None, False  # A new thread may have inherited it.


def at_most(seconds: float) -> float:
    """Shorten a wait to the caller's deadline. Raises if the caller has already missed one."""
    deadline = _current.get()
    if deadline is None or deadline.seconds is None:
        return seconds
    if deadline.missed:
        raise psycopg.OperationalError("an earlier statement got no answer")
    return min(seconds, deadline.seconds)


class Connection(psycopg.Connection[TupleRow]):
    """A connection that closes itself when an answer is overdue."""

    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        if (deadline := _current.get()) is None:
            return super().wait(gen, *args, **options)
        options.setdefault("timeout", deadline.seconds)
        try:
            return super().wait(gen, *args, **options)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                deadline.missed = True
                self.pgconn.finish()
            raise
