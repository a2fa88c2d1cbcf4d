"""Where each tournament is sent to be mirrored, and how the last try went."""

from datetime import datetime, timedelta
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict

from mus.store.database import Database

_COLUMNS: Final = (
    "scope, url, sealed_token, due_at, version, sent_at, failures, trouble, detail,"
    " match_events, seen"
)


class Publication(Struct, frozen=True):
    scope: str
    url: str
    sealed_token: str
    due_at: datetime
    """Nothing is sent before this."""
    version: int
    sent_at: datetime | None
    failures: int
    trouble: str | None
    detail: str | None
    match_events: int
    """With `version`, how much the export that was last accepted held."""
    seen: int
    """How many events the scope had, withheld ones too, when nothing was left to send."""


class PublicationTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, scope: str) -> Publication | None:
        row = self._database.row(f"SELECT {_COLUMNS} FROM publications WHERE scope = %s", (scope,))
        return Publication(*row) if row else None

    def put(self, scope: str, url: str, sealed_token: str, due_at: datetime) -> None:
        """Start afresh, but remember when the same address last took an export."""
        self._database.run(
            "INSERT INTO publications AS old VALUES (%s, %s, %s, %s) ON CONFLICT (scope) DO UPDATE"
            " SET url = excluded.url, sealed_token = excluded.sealed_token,"
            " due_at = excluded.due_at, version = 0, failures = 0, trouble = NULL, detail = NULL,"
            " seen = 0, sent_at = CASE WHEN old.url = excluded.url THEN old.sent_at END",
            (scope, url, sealed_token, due_at),
        )

    def remove(self, scope: str) -> None:
        self._database.run("DELETE FROM publications WHERE scope = %s", (scope,))

    def claim(self, now: datetime, lease: timedelta) -> Publication | None:
        """Take one that is due and has changed, and keep other workers from it for a while.

        No pause is longer than the lease, doubled for each failure. So one that is due later than
        that was put off before the clock was set back, and is due now.
        """
        row = self._database.row(
            "UPDATE publications SET due_at = %(now)s + %(lease)s WHERE scope = ("
            " SELECT it.scope FROM publications AS it"
            " WHERE seen <> (SELECT sum(version) FROM streams WHERE scope = it.scope)"
            " AND (due_at <= %(now)s"
            "  OR due_at > %(now)s + %(lease)s * 2 ^ least(failures, 6) + interval '10 s')"
            f" ORDER BY due_at LIMIT 1 FOR UPDATE OF it SKIP LOCKED) RETURNING {_COLUMNS}",
            {"now": now, "lease": lease},
        )
        return Publication(*row) if row else None

    def record(self, tried: Publication) -> None:
        """Store how a try went, unless the address or the token was changed meanwhile."""
        self._database.run(
            "UPDATE publications SET due_at = %(due_at)s, version = %(version)s,"
            " sent_at = %(sent_at)s, failures = %(failures)s, trouble = %(trouble)s,"
            " detail = %(detail)s, match_events = %(match_events)s, seen = %(seen)s"
            " WHERE scope = %(scope)s AND url = %(url)s AND sealed_token = %(sealed_token)s",
            asdict(tried),
        )
