"""The addresses that a tournament's printed QR codes hold."""

from mus.store.database import Database


class PrintedCodes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, scope: str, sheet: str, url: str, *, replacing: bool) -> None:
        self._database.run(
            "WITH replaced AS (DELETE FROM printed_codes WHERE %(replacing)s"
            " AND scope = %(scope)s AND sheet = %(sheet)s AND url <> %(url)s)"
            " INSERT INTO printed_codes VALUES (%(scope)s, %(sheet)s, %(url)s)"
            " ON CONFLICT DO NOTHING",
            {"scope": scope, "sheet": sheet, "url": url, "replacing": replacing},
        )

    def sheets_elsewhere(self, scope: str, urls: list[str]) -> list[str]:
        rows = self._database.rows(
            "SELECT DISTINCT sheet FROM printed_codes WHERE scope = %s AND url <> ALL(%s)"
            " ORDER BY sheet DESC",
            (scope, urls),
        )
        return [sheet for (sheet,) in rows]

    def drop_elsewhere(self, scope: str, urls: list[str]) -> None:
        self._database.run(
            "DELETE FROM printed_codes WHERE scope = %s AND url <> ALL(%s)", (scope, urls)
        )
