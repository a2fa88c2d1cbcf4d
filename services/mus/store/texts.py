"""Names and reasons, kept apart from the events that refer to them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from mus.rules.text import TextRef
from mus.store.batches import batches
from mus.store.database import Database


class StoredText(Struct, frozen=True):
    """Salt and content are None once the text is erased."""

    ref: TextRef
    salt: bytes | None
    content: str | None


class Texts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, scope: str, texts: Sequence[StoredText]) -> None:
        for some in batches(texts):
            self._database.run(
                "INSERT INTO texts (scope, ref, salt, content)"
                " SELECT %s, * FROM unnest(%s::text[], %s::bytea[], %s::text[])",
                (scope, [t.ref for t in some], [t.salt for t in some], [t.content for t in some]),
            )

    def of_refs(self, refs: Sequence[TextRef]) -> Iterator[StoredText]:
        query = "SELECT ref, salt, content FROM texts WHERE ref = ANY(%s)"
        for some in batches(refs):
            yield from (StoredText(*row) for row in self._database.rows(query, (list(some),)))

    def of_scope(self, scope: str) -> list[StoredText]:
        query = "SELECT ref, salt, content FROM texts WHERE scope = %s ORDER BY ref"
        return [StoredText(*row) for row in self._database.rows(query, (scope,))]

    def erased(self) -> list[TextRef]:
        return [
            ref for (ref,) in self._database.rows("SELECT ref FROM texts WHERE content IS NULL")
        ]

    def kept(self) -> list[TextRef]:
        query = "SELECT ref FROM texts WHERE content IS NOT NULL"
        return [ref for (ref,) in self._database.rows(query)]

    def erase(self, refs: Sequence[TextRef]) -> None:
        query = "UPDATE texts SET salt = NULL, content = NULL WHERE ref = ANY(%s)"
        for some in batches(refs):
            self._database.run(query, (list(some),))
