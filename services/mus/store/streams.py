"""Which streams exist, and how far the workers have come with each.

There is no global cursor: a later id can commit before an earlier one, and a cursor would skip it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

import msgspec
from msgspec import Struct

from mus.store.database import Database

_COLUMNS: Final = "id, version, checkpoint, parked, request_id"


class Progress(Struct, frozen=True):
    stream: str
    version: int
    checkpoint: int
    parked: str | None
    request_id: str | None


class Listed(Struct, frozen=True):
    id: str
    position: int
    pending: bool


class Lag(Struct, frozen=True):
    pending: int
    oldest_seconds: float


class Streams:
    def __init__(self, database: Database) -> None:
        self._database = database

    def scopes(self) -> Iterator[str]:
        """Every tournament and friendly."""
        last = ""
        while rows := self._database.rows(
            "SELECT id FROM streams WHERE id = scope AND id > %s ORDER BY id LIMIT 1000", (last,)
        ):
            yield from (scope for (scope,) in rows)
            last = rows[-1][0]

    def newest_scopes(self, prefix: str, before: int | None, limit: int) -> list[Listed]:
        rows = self._database.rows(
            "SELECT id, position, pending_since IS NOT NULL FROM streams"
            " WHERE id = scope AND parked IS NULL AND starts_with(id, %s) AND position < %s::bigint"
            " ORDER BY position DESC LIMIT %s",
            (prefix, 2**63 - 1 if before is None else before, limit),
        )
        return [Listed(*row) for row in rows]

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM streams")[0][0])

    def of_scope(self, scope: str) -> list[Progress]:
        query = f"SELECT {_COLUMNS} FROM streams WHERE scope = %s ORDER BY position"
        return [Progress(*row) for row in self._database.rows(query, (scope,))]

    def pending_scopes(self) -> list[str]:
        rows = self._database.rows(
            "SELECT scope FROM streams WHERE pending_since IS NOT NULL AND parked IS NULL"
            " GROUP BY scope ORDER BY min(pending_since)"
        )
        return [scope for (scope,) in rows]

    def pending(self, scope: str) -> list[Progress]:
        """The scope's streams that are not worked through, parked ones too, oldest first."""
        rows = self._database.rows(
            f"SELECT {_COLUMNS} FROM streams WHERE scope = %s AND pending_since IS NOT NULL"
            " ORDER BY pending_since",
            (scope,),
        )
        return [Progress(*row) for row in rows]

    def pending_besides(self, scope: str, types: Sequence[str]) -> list[Progress]:
        """The scope's pending and parked streams, as if they had no events of these types."""
        rows = self._database.rows(
            "SELECT id, coalesce(latest, checkpoint), checkpoint, parked, request_id"
            " FROM streams, LATERAL (SELECT max(version) AS latest FROM events"
            " WHERE stream = id AND version > checkpoint AND type <> ALL(%s::text[])) AS counted"
            " WHERE scope = %s AND pending_since IS NOT NULL"
            " AND (latest IS NOT NULL OR parked IS NOT NULL)",
            (list(types), scope),
        )
        return [Progress(*row) for row in rows]

    def checkpoint(self, versions: Mapping[str, int]) -> None:
        """Record how far each stream is worked through. One that has grown since stays pending."""
        self._database.run(
            "UPDATE streams SET checkpoint = done.value::integer,"
            " pending_since = CASE WHEN version > done.value::integer THEN now() END"
            " FROM json_each_text(%s::json) AS done WHERE id = done.key AND id = ANY(%s)",
            (msgspec.json.encode(versions).decode(), list(versions)),
        )

    def park(self, stream: str, cause: str) -> None:
        self._database.run(
            "UPDATE streams SET parked = %s, pending_since = coalesce(pending_since, now())"
            " WHERE id = %s",
            (cause, stream),
        )

    def unpark(self, stream: str) -> None:
        self._database.run("UPDATE streams SET parked = NULL WHERE id = %s", (stream,))

    def parked(self) -> list[Progress]:
        rows = self._database.rows(
            f"SELECT {_COLUMNS} FROM streams"
            " WHERE pending_since IS NOT NULL AND parked IS NOT NULL ORDER BY id"
        )
        return [Progress(*row) for row in rows]

    def lag(self) -> Lag:
        rows = self._database.rows(
            "SELECT count(*), coalesce(extract(epoch FROM now() - min(pending_since)), 0)::float"
            " FROM streams WHERE pending_since IS NOT NULL AND parked IS NULL"
        )
        return Lag(*rows[0])
