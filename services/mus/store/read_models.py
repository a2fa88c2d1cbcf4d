"""What the workers make of the events, ready to serve. All of it can be thrown away."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from hashlib import sha256
from typing import LiteralString

from msgspec import Struct
from psycopg.rows import TupleRow

from mus.store.database import Database

PARTS_A_QUERY = 20


class DocumentPart(Struct, frozen=True):
    """A stretch of a document's bytes. It is stored again only when they change."""

    body: bytes
    digest: str

    @classmethod
    def of(cls, body: bytes) -> "DocumentPart":
        return cls(body, sha256(body).hexdigest()[:32])


class Document(Struct, frozen=True):
    private: bool
    body: bytes
    tag: str
    """Equal for equal documents."""


class SplitDocument(Struct, frozen=True):
    private: bool
    parts: tuple[DocumentPart, ...]

    @property
    def tag(self) -> str:
        digests = "".join(part.digest for part in self.parts)
        return sha256(digests.encode()).hexdigest()[:31] + str(int(self.private))

    def joined(self) -> Document:
        return Document(self.private, b"".join(part.body for part in self.parts), self.tag)


class ReadModels:
    """A document's part is a row named `document/position/digest`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def put_documents(self, scope: str, documents: Mapping[str, SplitDocument]) -> None:
        """Replace all the scope's documents: an older release's may hold names since erased.

        It needs a transaction, or a reader could see some of the parts only.
        """
        wanted = {
            (f"{name}/{position:05}/{part.digest}", document.private): part.body
            for name, document in documents.items()
            for position, part in enumerate(document.parts)
        }
        query: LiteralString = "SELECT name, private FROM documents WHERE scope = %s"
        stored = set(self._database.rows(query, (scope,)))
        added = [row for row in wanted if row not in stored]
        outdated = {name for name, _ in stored - wanted.keys()} - {name for name, _ in added}
        # In batches: both ends of a connection keep a buffer as large as its longest statement.
        for start in range(0, max(len(added), 1), PARTS_A_QUERY):
            batch = added[start : start + PARTS_A_QUERY]
            self._database.run(
                "WITH outdated AS (DELETE FROM documents WHERE scope = %s AND name = ANY(%s))"
                " INSERT INTO documents (scope, name, private, body)"
                " SELECT %s, * FROM unnest(%s::text[], %s::boolean[], %b::bytea[])"
                " ON CONFLICT (scope, name) DO UPDATE SET private = excluded.private",
                (
                    scope,
                    [] if start else list(outdated),
                    scope,
                    [name for name, _ in batch],
                    [private for _, private in batch],
                    [wanted[row] for row in batch],
                ),
            )

    def documents(self, scopes: Sequence[str], name: str) -> dict[str, Document]:
        rows = self._database.rows(
            "SELECT scope, private, name, body FROM documents"
            " WHERE scope = ANY(%s) AND name > %s AND name < %s",
            (list(scopes), f"{name}/", f"{name}/~"),
        )
        parts: dict[tuple[str, bool], list[DocumentPart]] = defaultdict(list)
        for scope, private, row_name, body in sorted(rows):
            parts[scope, private].append(DocumentPart(body, row_name.rpartition("/")[2]))
        return {
            scope: SplitDocument(private, tuple(own)).joined()
            for (scope, private), own in parts.items()
        }

    def split_document(self, scope: str, name: str) -> SplitDocument | None:
        """One document. A long one comes in batches, so that other requests run in between."""
        rows = self._parts(scope, name)
        if len(rows) == PARTS_A_QUERY:
            with self._database.snapshot():
                rows = batch = self._parts(scope, name)
                while len(batch) == PARTS_A_QUERY:
                    batch = self._parts(scope, name, after=rows[-1][1])
                    rows = rows + batch
        parts = tuple(DocumentPart(body, row.rpartition("/")[2]) for _, row, body in rows)
        return SplitDocument(rows[0][0], parts) if rows else None

    def _parts(self, scope: str, name: str, after: str | None = None) -> list[TupleRow]:
        return self._database.rows(
            "SELECT private, name, body FROM documents"
            " WHERE scope = %s AND name > %s AND name < %s ORDER BY name LIMIT %s",
            (scope, after or f"{name}/", f"{name}/~", PARTS_A_QUERY),
        )

    def put_match_states(self, scope: str, bodies: Mapping[str, bytes]) -> None:
        if not bodies:
            return
        self._database.run(
            "INSERT INTO match_states (scope, match, body)"
            " SELECT %s, * FROM unnest(%s::text[], %b::bytea[])"
            " ON CONFLICT (match) DO UPDATE SET body = excluded.body",
            (scope, list(bodies), list(bodies.values())),
        )

    def match_states(self, matches: Sequence[str]) -> dict[str, bytes]:
        query = "SELECT match, body FROM match_states WHERE match = ANY(%s)"
        return dict(self._database.rows(query, (list(matches),))) if matches else {}

    def put_alarm(self, scope: str, due_at: str | None) -> None:
        if due_at is None:
            self._database.run("DELETE FROM alarms WHERE scope = %s", (scope,))
            return
        self._database.run(
            "INSERT INTO alarms (scope, due_at) VALUES (%s, %s::timestamptz) ON CONFLICT (scope)"
            " DO UPDATE SET due_at = excluded.due_at WHERE alarms.due_at <> excluded.due_at",
            (scope, due_at),
        )

    def alarms_due(self, now: datetime) -> list[str]:
        """The tournaments whose alarm has gone off, less those that are parked."""
        rows = self._database.rows(
            "SELECT id FROM alarms JOIN streams ON id = alarms.scope"
            " WHERE due_at <= %s AND parked IS NULL ORDER BY due_at",
            (now,),
        )
        return [scope for (scope,) in rows]

    def discard(self, scope: str) -> None:
        self._database.run("DELETE FROM documents WHERE scope = %s", (scope,))
        self._database.run("DELETE FROM match_states WHERE scope = %s", (scope,))
        self._database.run("DELETE FROM analyses WHERE scope = %s", (scope,))
        self.put_alarm(scope, None)

    def commit_lazily(self) -> None:
        """Skip this transaction's wait for the disk: if it is lost, the work is just done again."""
        self._database.run("SET LOCAL synchronous_commit = off")
