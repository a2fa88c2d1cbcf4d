"""Connections to Postgres. Statements commit by themselves unless inside `transaction()`."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from itertools import count
from typing import Any, LiteralString

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus
from psycopg.rows import TupleRow

from mus.rules.refusal import Unavailable
from mus.store.deadlines import Connection
from mus.store.disk import DatabaseDisk
from mus.store.pool import PATIENCE_SECONDS, Pool

Params = Sequence[Any] | Mapping[str, Any] | None

_CURSORS = count()

log = logging.getLogger(__name__)


class LostRace(Exception):
    """Another writer came first. Nothing was stored, and trying again is safe."""


class Lock(IntEnum):
    """The kinds of advisory lock."""

    SCHEMA = 1
    WRITING = 2
    READ_MODELS = 3
    PEOPLE = 11
    FIGURES = 12


class Database:
    def __init__(
        self, url: str, patience_seconds: float = PATIENCE_SECONDS, disk: DatabaseDisk | None = None
    ) -> None:
        self._disk = disk
        self._pool = Pool(url, patience_seconds)
        self._held: ContextVar[Connection | None] = ContextVar("connection", default=None)

    def close(self) -> None:
        self._pool.close()

    def rows(self, query: LiteralString, params: Params = None) -> list[TupleRow]:
        with self.connection() as connection:
            return connection.execute(query, params, binary=True).fetchall()

    def batches(self, query: LiteralString, params: Params, size: int) -> Iterator[TupleRow]:
        """As `rows`, but decode only so many at a time."""
        with self.connection() as connection:
            cursor = connection.execute(query, params, binary=True)
        while rows := cursor.fetchmany(size):
            yield from rows

    def scroll(self, query: LiteralString, params: Params, size: int) -> Iterator[TupleRow]:
        """As `batches`, but Postgres keeps the rest. It holds a connection until the last row."""
        name = f"rows_{next(_CURSORS)}"
        with self.connection() as it, it.cursor(name, binary=True, withhold=True) as cursor:
            cursor.itersize = size
            yield from cursor.execute(query, params)

    def row(self, query: LiteralString, params: Params = None) -> TupleRow | None:
        return next(iter(self.rows(query, params)), None)

    def run(self, query: LiteralString, params: Params = None) -> None:
        with self.connection() as connection:
            connection.execute(query, params)

    def lock(self, kind: Lock, name: str) -> None:
        """Wait for a lock that lasts until the transaction ends."""
        self.run("SELECT pg_advisory_xact_lock(%s, hashtext(%s))", (int(kind), name))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Run all statements of this thread or greenlet together; nested, it is a savepoint."""
        with self.connection() as connection, connection.transaction():
            before = self._held.set(connection)
            try:
                yield
                _require_sound(connection)
            finally:
                self._held.reset(before)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read everything as it was at one moment."""
        with self.transaction():
            self.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        held = self._held.get()
        try:
            connection = held or self._pool.take()
            try:
                yield connection
            finally:
                if held is None:
                    self._pool.give_back(connection)
        except (errors.UniqueViolation, errors.DeadlockDetected) as error:
            raise LostRace from error
        except (
            psycopg.OperationalError,
            errors.IdleInTransactionSessionTimeout,
            errors.ReadOnlySqlTransaction,  # A standby, as in the middle of a failover.
        ) as error:
            # Only the first line: the rest may quote the statement's values.
            log.warning("Postgres is away: %s", str(error).partition("\n")[0])
            raise self._refusal_for(error) from error

    def _refusal_for(self, error: psycopg.Error) -> Unavailable:
        """Name the cause. With no room for its log, Postgres stops without telling a client why."""
        if self._disk and isinstance(error, errors.DiskFull):
            self._disk.report_full()
        if isinstance(error, errors.DiskFull) or (self._disk and self._disk.is_full()):
            return disk_full()
        return Unavailable("database_away", "the database is not answering")


def disk_full() -> Unavailable:
    return Unavailable("disk_full", "the server’s disk is full: make room on it, and try again")


def _require_sound(connection: Connection) -> None:
    """Raise if the transaction has failed: psycopg would leave the block as if it had committed."""
    if connection.pgconn.transaction_status != TransactionStatus.INTRANS:
        raise psycopg.OperationalError("the transaction was lost")
