"""Pool a process's connections to Postgres, noticing quickly when it goes and comes back."""

import logging
import os
from queue import Empty, SimpleQueue

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from mus.rules.refusal import Unavailable
from mus.store.deadlines import Connection, at_most
from mus.store.viewers import is_viewing

POOL_SIZE = 8
VIEWERS_SHARE = 4
"""Viewers queue for these apart, so a write waits behind no more of them than this."""
PATIENCE_SECONDS = 5
# The pool tells no waiter that connecting has failed, so a waiter looks up between these.
WAITS_SECONDS = (0.05, 0.2, 0.75, 2, 2)

# Left to the kernel, a host that has vanished is waited for from 15 minutes to 2 hours.
_UNLESS_IN_URL = {
    "connect_timeout": 2,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 5000,
}
# A lock is taken before its scope is read, which works only at this level of isolation. And a
# process that hangs inside a transaction must not keep a tournament locked for good.
_SESSION = """
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '2min'
"""

log = logging.getLogger(__name__)

Turns = SimpleQueue[None]


class Pool:
    def __init__(self, url: str, patience_seconds: float = PATIENCE_SECONDS) -> None:
        self._patience_seconds = patience_seconds
        given = conninfo_to_dict(url)
        usual = _UNLESS_IN_URL | {"fallback_application_name": f"mus {os.getpid()}"}
        options = {name: value for name, value in usual.items() if name not in given}
        self._refused = False
        # Callers queue here, in order, which takes less CPU than waiting in the pool itself.
        self._turns, self._viewers_turns = _turns(POOL_SIZE), _turns(VIEWERS_SHARE)
        self._turns_held: dict[Connection, list[Turns]] = {}
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            name="postgres",
            connection_class=Connection,
            min_size=1,
            max_size=POOL_SIZE,
            kwargs=options | {"autocommit": True, "client_encoding": "utf8"},
            configure=self._configure,
            # The pool's own pauses double, and would outlast an outage. Each request tries anew.
            reconnect_timeout=0,
            reconnect_failed=self._note_refusal,
            open=True,
        )

    def close(self) -> None:
        self._pool.close()

    def take(self) -> Connection:
        held: list[Turns] = []
        try:
            for turns in (self._viewers_turns, self._turns) if is_viewing() else (self._turns,):
                self._wait_for_turn(turns)
                held.append(turns)
            connection = self._live_one()
        except BaseException:
            _give_up(held)
            raise
        self._turns_held[connection] = held
        return connection

    def give_back(self, connection: Connection) -> None:
        held = self._turns_held.pop(connection)
        try:
            self._pool.putconn(connection)
        finally:
            _give_up(held)

    def _wait_for_turn(self, turns: Turns) -> None:
        try:
            turns.get(timeout=at_most(self._patience_seconds))
        except Empty:
            raise _busy() from None

    def _live_one(self) -> Connection:
        """Take a connection that is alive. The pool's own `check` sleeps between dead ones."""
        while not _is_alive(connection := self._wait_for_one()):
            connection.close()
            self._pool.putconn(connection)
        self._refused = False
        return connection

    def _wait_for_one(self) -> Connection:
        for seconds in WAITS_SECONDS:
            try:
                return self._pool.getconn(seconds)
            except PoolTimeout:
                if self._refused:
                    raise
        raise _busy()

    def _configure(self, connection: Connection) -> None:
        connection.execute(_SESSION)
        if self._refused:
            log.info("Postgres answers again")
        self._refused = False

    def _note_refusal(self, _: object) -> None:
        self._refused = True


def _turns(count: int) -> Turns:
    turns: Turns = SimpleQueue()
    for _ in range(count):
        turns.put(None)
    return turns


def _give_up(held: list[Turns]) -> None:
    for turns in held:
        turns.put(None)


def _busy() -> Unavailable:
    return Unavailable("busy", "the server has more to do than it can manage just now")


def _is_alive(connection: Connection) -> bool:
    """Say whether an idle connection is open, with no round trip: only a closed one has input."""
    try:
        connection.pgconn.consume_input()  # The server's last words, if any.
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return False
    return True
