"""What each token allows. No token is stored: see `mus.app.access.keys`."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Final, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from mus.rules.text import TextRef
from mus.store.database import Database
from mus.store.holdings import Holdings

Role = Literal[
    "admin", "secretary", "organiser", "table", "pair", "seat", "scorer", "viewer", "signup"
]

_COLUMNS: Final = (
    "id, role, scope, table_no, pair, match, seat, label,"
    " revoked_at IS NOT NULL, used_at IS NOT NULL"
)


class Grant(Struct, frozen=True):
    id: str
    role: Role
    scope: str | None = None
    table: int | None = None
    pair: str | None = None
    match: str | None = None
    seat: int | None = None
    label: TextRef | None = None
    revoked: bool = False
    used: bool = False
    """Whether its token has ever been presented. Recorded only for a seat."""
    tournaments: frozenset[str] = frozenset()
    """Those of a secretary's association. Only `Grants.get` fills it in."""

    def covers(self, scope: str | None) -> bool:
        """Whether it gives any right at all in this scope."""
        return self.scope in (None, scope) or scope in self.tournaments


class GrantHistory(Struct, frozen=True):
    """A grant, with who made it and who revoked it: each an event's kind of `actor`."""

    grant: Grant
    granted_by: str
    granted_at: datetime
    revoked_by: str | None
    revoked_at: datetime | None


class Grants:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, grants: Sequence[Grant], granted_by: str) -> None:
        self._database.run(
            "INSERT INTO grants (granted_by, id, role, scope, table_no, pair, match, seat, label)"
            " SELECT %s, * FROM json_to_recordset(%s::json) AS given (id text, role text,"
            ' scope text, "table" integer, pair text, match text, seat smallint, label text)',
            (granted_by, msgspec.json.encode(grants).decode()),
        )

    def get(self, grant_id: str) -> Grant | None:
        row = self._database.row(f"SELECT {_COLUMNS} FROM grants WHERE id = %s", (grant_id,))
        grant = Grant(*row) if row else None
        if grant and grant.role == "secretary" and grant.scope:
            held = Holdings(self._database).held_by(grant.scope)
            return replace(grant, tournaments=frozenset(held))
        return grant

    def of_scope(self, scope: str) -> list[Grant]:
        query = f"SELECT {_COLUMNS} FROM grants WHERE scope = %s ORDER BY granted_at, id"
        return [Grant(*row) for row in self._database.rows(query, (scope,))]

    def histories(self, scope: str) -> list[GrantHistory]:
        rows = self._database.rows(
            f"SELECT granted_by, granted_at, revoked_by, revoked_at, {_COLUMNS} FROM grants"
            " WHERE scope = %s ORDER BY granted_at, id",
            (scope,),
        )
        return [GrantHistory(Grant(*row[4:]), *row[:4]) for row in rows]

    def admin(self) -> Grant | None:
        row = self._database.row(
            f"SELECT {_COLUMNS} FROM grants WHERE scope IS NULL AND revoked_at IS NULL"
        )
        return Grant(*row) if row else None

    def mark_used(self, grant_id: str) -> None:
        query = "UPDATE grants SET used_at = now() WHERE id = %s AND used_at IS NULL"
        self._database.run(query, (grant_id,))

    def revoke(self, grant_id: str, revoked_by: str) -> None:
        self._database.run(
            "UPDATE grants SET revoked_at = clock_timestamp(), revoked_by = %s"
            " WHERE id = %s AND revoked_at IS NULL",
            (revoked_by, grant_id),
        )

    def heirs(self, grant_id: str, scopes: Collection[str], spared: str) -> list[str]:
        """The secretaries' and organisers' grants made with this one, or with those, and so on."""
        rows = self._database.rows(
            "WITH RECURSIVE made AS (SELECT id FROM grants WHERE id = %(id)s UNION"
            " SELECT grants.id FROM grants JOIN made ON granted_by = made.id"
            " WHERE scope = ANY(%(scopes)s) AND role IN ('secretary', 'organiser')"
            " AND grants.id <> %(spared)s) SELECT id FROM made WHERE id <> %(id)s",
            {"id": grant_id, "scopes": list(scopes), "spared": spared},
        )
        return [each for (each,) in rows]

    def give_to_pairs(self, pairs: Mapping[str, str], granted_by: str) -> None:
        """Turn each of these sign-ups' grants into that of a pair, so that its token stays."""
        self._database.run(
            "UPDATE grants SET role = 'pair', pair = given.value, granted_by = %s,"
            " granted_at = clock_timestamp() FROM json_each_text(%s::json) AS given"
            " WHERE id = given.key AND role = 'signup'",
            (granted_by, msgspec.json.encode(pairs).decode()),
        )

    def take_from_pairs(self, ids: Sequence[str]) -> None:
        """Undo `give_to_pairs`."""
        query = "UPDATE grants SET role = 'signup', pair = NULL WHERE id = ANY(%s)"
        self._database.run(query, (list(ids),))

    def drop_signups(self, ids: Sequence[str]) -> None:
        """Delete those of these grants that are still a sign-up's: no event names one."""
        query = "DELETE FROM grants WHERE id = ANY(%s) AND role = 'signup'"
        self._database.run(query, (list(ids),))
