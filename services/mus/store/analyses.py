"""The stored analyses of matches. A row that lacks its analysis is the job of making it."""

from collections.abc import Mapping, Sequence
from typing import Final

from msgspec import Struct

from mus.store.database import Database

# A match's stream is pending until its result is settled, and for as long as it is parked.
_DUE: Final = (
    "FROM analyses JOIN streams ON id = match WHERE method < %(method)s AND pending_since IS NULL"
)


class AnalysisJob(Struct, frozen=True):
    match: str
    revision: int


class StoredAnalysis(Struct, frozen=True):
    body: bytes | None
    """None if the analysis failed."""

    styles: str | None = None
    """JSON of each player's counts. Only `store/styles.py` reads them back."""


class Analyses:
    def __init__(self, database: Database, method: int) -> None:
        self._database = database
        self._method = method

    def follow_results(self, scope: str, revisions: Mapping[str, int | None]) -> None:
        """Queue each match whose result has a new revision, and drop each that has no result."""
        if revisions:
            self._database.run(
                "WITH given (match, revision) AS (SELECT * FROM unnest(%s::text[], %s::int[])),"
                " dropped AS (DELETE FROM analyses"
                "  WHERE match = ANY(ARRAY(SELECT match FROM given WHERE revision IS NULL)))"
                " INSERT INTO analyses (match, scope, revision)"
                " SELECT match, %s, revision FROM given WHERE revision IS NOT NULL"
                " ON CONFLICT (match) DO UPDATE SET revision = excluded.revision, method = 0,"
                "  body = NULL, styles = NULL, queued_at = excluded.queued_at,"
                "  taken_at = excluded.taken_at"
                " WHERE analyses.revision < excluded.revision",
                (list(revisions), list(revisions.values()), scope),
            )

    def take(self) -> AnalysisJob | None:
        """Take the newest job. Others leave it alone for five seconds, in case its taker dies."""
        row = self._database.row(
            f"UPDATE analyses SET taken_at = now() WHERE match = (SELECT match {_DUE}"
            " AND taken_at NOT BETWEEN now() - interval '5 s' AND now() + interval '5 s'"
            " ORDER BY queued_at DESC, match DESC LIMIT 1 FOR UPDATE OF analyses SKIP LOCKED)"
            " RETURNING match, revision",
            {"method": self._method},
        )
        return AnalysisJob(*row) if row else None

    def count_due(self) -> int:
        return int(self._database.rows(f"SELECT count(*) {_DUE}", {"method": self._method})[0][0])

    def due_in(self, scopes: Sequence[str]) -> list[str]:
        rows = self._database.rows(
            f"SELECT match {_DUE} AND analyses.scope = ANY(%(scopes)s)",
            {"method": self._method, "scopes": list(scopes)},
        )
        return [match for (match,) in rows]

    def put(self, job: AnalysisJob, analysis: StoredAnalysis) -> None:
        """Store it, unless the result has been changed or taken back meanwhile."""
        self._database.run(
            "UPDATE analyses SET revision = %s, method = %s, body = %s, styles = %s::jsonb"
            " WHERE match = %s AND revision <= %s",
            (job.revision, self._method, analysis.body, analysis.styles, job.match, job.revision),
        )

    def drop(self, job: AnalysisJob) -> None:
        query: Final = "DELETE FROM analyses WHERE match = %s AND revision = %s"
        self._database.run(query, (job.match, job.revision))

    def get(self, match: str, revision: int) -> StoredAnalysis | None:
        row = self._database.row(
            "SELECT body FROM analyses WHERE match = %s AND revision = %s AND method = %s",
            (match, revision, self._method),
        )
        return StoredAnalysis(*row) if row else None
