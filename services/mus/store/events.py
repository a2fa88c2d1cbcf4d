"""The event store: read a stream, append to streams, and remember which request did so."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from typing import Final

import msgspec
from msgspec import Struct

from mus.audit.chain import Record
from mus.store.database import Database, LostRace

PAGE = 500  # rows a query, as the LIMIT in `read` says; decoded in one piece

_COLUMNS: Final = """
    stream, version, type, schema,
    to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'), actor, salt, body, hash
"""

# One statement, so that a move is one round trip: its events, the mark that makes its stream
# pending and its idempotency key are stored together or not at all.
_APPEND: Final = """
    WITH holds AS (
        SELECT WHERE NOT EXISTS (
            SELECT FROM grants WHERE id = %(grant)s AND revoked_at IS NOT NULL
        ) AND NOT EXISTS (
            SELECT FROM json_each_text(%(heads)s::json) AS head
            WHERE decode(head.value, 'base64') IS DISTINCT FROM (
                SELECT hash FROM events WHERE stream = head.key ORDER BY version DESC LIMIT 1)
        )
    ), appended AS (
        INSERT INTO events
        SELECT stream, version, type, schema, at, actor,
               decode(salt, 'base64'), body, decode(hash, 'base64')
        FROM holds, json_to_recordset(%(records)s::json) AS record (
            stream text, version integer, type text, schema smallint, at timestamptz,
            actor text, salt text, body text, hash text)
        RETURNING stream, version
    ), remembered AS (
        INSERT INTO requests
        SELECT request.* FROM holds, json_to_recordset(%(requests)s::json)
            AS request (actor text, key text, fingerprint text, outcome text)
    ), grown AS (
        SELECT stream, min(version) = 1 AS new, max(version) AS version
        FROM appended GROUP BY stream
    ), marked AS (
        UPDATE streams SET version = grown.version, request_id = %(request_id)s,
                           pending_since = coalesce(pending_since, now())
        FROM grown WHERE id = stream AND id = ANY(ARRAY(SELECT stream FROM grown WHERE NOT new))
    )
"""
_OPEN_STREAMS: Final = """
    , opened AS (
        INSERT INTO streams (id, scope, version, pending_since, request_id)
        SELECT stream, %(scope)s, version, now(), %(request_id)s FROM grown WHERE new
    )
"""


class Preconditions(Struct, frozen=True):
    """What must still be true at the append, because the writer took it from its cache."""

    grant: str | None = None
    """The grant that must still be valid at commit."""
    heads: dict[str, bytes] = {}
    """The hash in which each of these streams must still end."""


NOTHING = Preconditions()


class KeyedRequest(Struct, frozen=True):
    actor: str
    key: str
    fingerprint: str
    outcome: str


class EventStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def append(
        self,
        scope: str,
        records: Sequence[Record],
        request: KeyedRequest | None = None,
        request_id: str | None = None,
        preconditions: Preconditions = NOTHING,
    ) -> None:
        """Store events and the request's key together, and mark their streams as pending.

        Raises LostRace if a version or the key is taken, or a precondition fails.
        """
        opens = any(record.version == 1 for record in records)
        held = self._database.row(
            f"{_APPEND} {_OPEN_STREAMS if opens else ''} SELECT true FROM holds",
            {
                "scope": scope,
                "records": msgspec.json.encode(records).decode(),
                "requests": msgspec.json.encode([request] if request else []).decode(),
                "request_id": request_id,
                "grant": preconditions.grant,
                "heads": msgspec.json.encode(preconditions.heads).decode(),
            },
        )
        if not held:
            raise LostRace

    def read(self, stream: str, first: int = 1, last: int = 2**31 - 1) -> Iterator[Record]:
        """A stream's events in order, fetched a page at a time."""
        while True:
            rows = self._database.rows(
                f"SELECT {_COLUMNS} FROM events"
                " WHERE stream = %s AND version BETWEEN %s::integer AND %s::integer"
                " ORDER BY version LIMIT 500",
                (stream, first, last),
            )
            yield from starmap(Record, rows)
            if len(rows) < PAGE:
                return
            first = rows[-1][1] + 1

    def tails(self, firsts: Mapping[str, int]) -> dict[str, list[Record]]:
        """The events of several streams, each from its own version on, in one round trip."""
        if not firsts:
            return {}
        rows = self._database.rows(
            f"SELECT {_COLUMNS} FROM json_each_text(%s::json) AS wanted, LATERAL ("
            " SELECT * FROM events WHERE stream = wanted.key AND version >= wanted.value::integer"
            " ORDER BY version) AS tail",
            (msgspec.json.encode(firsts).decode(),),
        )
        tails: dict[str, list[Record]] = {stream: [] for stream in firsts}
        for row in rows:
            tails[row[0]].append(Record(*row))
        return tails

    def streams_with(self, scope: str, types: Sequence[str]) -> list[str]:
        """The scope's streams that have an event of one of the types."""
        rows = self._database.rows(
            "SELECT id FROM streams WHERE scope = %s AND EXISTS"
            " (SELECT FROM events WHERE stream = id AND type = ANY(%s)) ORDER BY position",
            (scope, list(types)),
        )
        return [stream for (stream,) in rows]

    def total(self) -> int:
        """How many events there are in all."""
        return int(self._database.rows("SELECT coalesce(sum(version), 0) FROM streams")[0][0])

    def finishes(self) -> int:
        """How often a tournament has finished."""
        query = "SELECT count(*) FROM events WHERE type = 'tournament_finished'"
        return int(self._database.rows(query)[0][0])

    def request(self, actor: str, key: str) -> KeyedRequest | None:
        row = self._database.row(
            "SELECT actor, key, fingerprint, outcome FROM requests WHERE actor = %s AND key = %s",
            (actor, key),
        )
        return KeyedRequest(*row) if row else None
