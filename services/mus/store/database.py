"""Connections to Postgres. Statements commit by themselves unless inside `transaction()`."""

import select
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from typing import Any, LiteralString

import psycopg
from psycopg import errors
from psycopg.rows import TupleRow
from psycopg_pool import ConnectionPool

from mus.rules.refusal import Unavailable

Connection = psycopg.Connection[TupleRow]
Params = Sequence[Any] | Mapping[str, Any] | None

POOL_SIZE = 8
PATIENCE_SECONDS = 2


class LostRace(Exception):
    """Another writer came first. Nothing was stored, and trying again is safe."""


class Lock(IntEnum):
    """The kinds of advisory lock."""

    SCHEMA = 1
    WRITING = 2
    READ_MODELS = 3


class Database:
    def __init__(self, url: str) -> None:
        self._pool = ConnectionPool(
            url,
            min_size=1,
            max_size=POOL_SIZE,
            kwargs={
                "autocommit": True,
                "connect_timeout": PATIENCE_SECONDS,
                "client_encoding": "utf8",
            },
            check=_check_if_disturbed,
            timeout=PATIENCE_SECONDS,
            # The pool's pauses double for as long as this, and would outlast a short outage.
            reconnect_timeout=1,
            open=True,
        )
        self._held: ContextVar[Connection | None] = ContextVar("connection", default=None)

    def close(self) -> None:
        self._pool.close()

    def rows(self, query: LiteralString, params: Params = None) -> list[TupleRow]:
        with self.connection() as connection:
            return connection.execute(query, params, binary=True).fetchall()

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
            connection = held or self._pool.getconn()
            try:
                yield connection
            finally:
                if held is None:
                    self._pool.putconn(connection)
        except (errors.UniqueViolation, errors.DeadlockDetected) as error:
            raise LostRace from error
        except psycopg.OperationalError as error:
            raise Unavailable("database_away", "the database is not answering") from error


def _check_if_disturbed(connection: Connection) -> None:
    """An idle connection is silent unless it was closed, so most checks need no round trip."""
    poller = select.poll()
    poller.register(connection.fileno(), select.POLLIN)
    if poller.poll(0):
        ConnectionPool.check_connection(connection)
