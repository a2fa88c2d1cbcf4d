"""What the workers make of the events, ready to serve. All of it can be thrown away."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from msgspec import Struct

from mus.store.database import Database


class Document(Struct, frozen=True):
    private: bool
    body: bytes
    tag: str
    """Equal for equal documents."""

    @classmethod
    def of(cls, body: bytes, *, private: bool) -> "Document":
        return cls(private, body, sha256(body).hexdigest()[:31] + str(int(private)))


class ReadModels:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put_documents(self, scope: str, documents: Mapping[str, Document]) -> None:
        """Replace all the scope's documents: an older release's may hold names since erased."""
        self._database.run(
            "WITH outdated AS (DELETE FROM documents WHERE scope = %s AND name <> ALL(%s))"
            " INSERT INTO documents (scope, name, private, body)"
            " SELECT %s, * FROM unnest(%s::text[], %s::boolean[], %b::bytea[])"
            " ON CONFLICT (scope, name) DO UPDATE"
            " SET private = excluded.private, body = excluded.body",
            (
                scope,
                list(documents),
                scope,
                list(documents),
                [document.private for document in documents.values()],
                [document.body for document in documents.values()],
            ),
        )

    def documents(self, scopes: Sequence[str], name: str) -> dict[str, Document]:
        rows = self._database.rows(
            "SELECT scope, private, body FROM documents WHERE scope = ANY(%s) AND name = %s",
            (list(scopes), name),
        )
        return {scope: Document.of(body, private=private) for scope, private, body in rows}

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

    def discard(self, scope: str) -> None:
        self._database.run("DELETE FROM documents WHERE scope = %s", (scope,))
        self._database.run("DELETE FROM match_states WHERE scope = %s", (scope,))

    def commit_lazily(self) -> None:
        """Skip this transaction's wait for the disk: if it is lost, the work is just done again."""
        self._database.run("SET LOCAL synchronous_commit = off")
