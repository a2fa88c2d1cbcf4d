"""Which tournaments are mirrors, what each last received, and the rewrites that were refused."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from mus.audit.bundle import ActorLine
from mus.store.database import Database


class Mirror(Struct, frozen=True):
    scope: str
    public_key: str
    association: str | None
    """That of the first sender, which may send again."""
    received_at: datetime
    digest: str
    signature: str


class SignedHead(Struct, frozen=True):
    """The end of a stream in an export, with that export's digest and signature."""

    version: int
    hash: str
    export_digest: str
    export_signature: str


class Rewrite(Struct, frozen=True):
    refused_at: str
    public_key: str
    stream: str
    departs_at: int
    """The first version at which the two differ."""
    held: SignedHead
    offered: SignedHead


class Mirrors:
    def __init__(self, database: Database) -> None:
        self._database = database

    def is_local(self, scope: str) -> bool | None:
        """Whether this server wrote the scope's history, or None if it has none."""
        row = self._database.row(
            "SELECT NOT EXISTS (SELECT FROM mirrors WHERE scope = stream) FROM events"
            " WHERE stream = %s AND version = 1",
            (scope,),
        )
        return row[0] if row else None

    def among(self, scopes: Collection[str]) -> dict[str, Mirror]:
        rows = self._database.rows(
            "SELECT scope, public_key, association, received_at, digest, signature FROM mirrors"
            " WHERE scope = ANY(%s)",
            (list(scopes),),
        )
        return {row[0]: Mirror(*row) for row in rows}

    def get(self, scope: str) -> Mirror | None:
        return self.among([scope]).get(scope)

    def put(self, mirror: Mirror, actors: Sequence[ActorLine], export: bytes | None) -> None:
        """Store what was received. The key and the association stay the first ones."""
        self._database.run(
            "WITH updated AS (UPDATE mirrors SET received_at = %(received_at)s,"
            " digest = %(digest)s, signature = %(signature)s, actors = %(actors)s,"
            " export = %(export)s WHERE scope = %(scope)s RETURNING scope)"
            " INSERT INTO mirrors SELECT %(scope)s, %(public_key)s, %(association)s,"
            " %(received_at)s, %(digest)s, %(signature)s, %(actors)s, %(export)s"
            " WHERE NOT EXISTS (SELECT FROM updated)",
            asdict(mirror) | {"actors": msgspec.json.encode(actors).decode(), "export": export},
        )

    def actors(self, scope: str) -> list[ActorLine]:
        row = self._database.row("SELECT actors FROM mirrors WHERE scope = %s", (scope,))
        return msgspec.json.decode(row[0], type=list[ActorLine]) if row else []

    def export(self, scope: str) -> bytes | None:
        row = self._database.row("SELECT export FROM mirrors WHERE scope = %s", (scope,))
        return row[0] if row else None

    def hashes(self, versions: Mapping[str, int]) -> dict[str, bytes]:
        """The hash that each of these streams has at a version."""
        rows = self._database.rows(
            "SELECT stream, hash FROM json_each_text(%s::json) AS wanted"
            " JOIN events ON stream = wanted.key AND version = wanted.value::integer",
            (msgspec.json.encode(versions).decode(),),
        )
        return dict(rows)

    def add_rewrite(self, scope: str, rewrite: Rewrite) -> None:
        self._database.run(
            "INSERT INTO rewrites (scope, digest, evidence) VALUES (%s, %s, %s)"
            " ON CONFLICT DO NOTHING",
            (scope, rewrite.offered.export_digest, msgspec.json.encode(rewrite).decode()),
        )

    def rewrites(self, scope: str) -> list[Rewrite]:
        """The first hundred, oldest first, so that later ones cannot push them out of sight."""
        query = "SELECT evidence FROM rewrites WHERE scope = %s ORDER BY position LIMIT 100"
        rows = self._database.rows(query, (scope,))
        return [msgspec.json.decode(evidence, type=Rewrite) for (evidence,) in rows]

    def delete(self, scope: str) -> None:
        """Delete its history, tokens and webhooks. Erased texts stay, so that none comes back."""
        self._database.run("SELECT delete_mirror(%s)", (scope,))
        self._database.run(
            "WITH streams AS (DELETE FROM streams WHERE scope = %(scope)s),"
            " texts AS (DELETE FROM texts WHERE scope = %(scope)s AND content IS NOT NULL),"
            " hooks AS (UPDATE webhooks SET status = 'removed' WHERE scope = %(scope)s)"
            " DELETE FROM grants WHERE scope = %(scope)s",
            {"scope": scope},
        )
