"""Add up the counts of style that are stored with the analyses of matches."""

from decimal import Decimal
from typing import Final

from mus.analysis.style import HABITS, StyleCounts
from mus.store.careers import ENTRIES, MATCHES, SEEN
from mus.store.database import Database

_FIELDS: Final = "deals int, times int[], occasions int[], luck numeric, judged int"


def _sums(column: str) -> str:
    return f"ARRAY[{', '.join(f'sum({column}[{n + 1}])' for n in range(len(HABITS)))}]"


_TOTALS: Final = f"sum(deals), {_sums('times')}, {_sums('occasions')}, sum(luck), sum(judged)"


class Styles:
    def __init__(self, database: Database, method: int) -> None:
        self._database = database
        self._method = method

    def by_player(self, tournament: str) -> dict[str, StyleCounts]:
        rows = self._database.rows(
            f"SELECT key, {_TOTALS} FROM analyses, jsonb_each(styles),"
            f" jsonb_to_record(value) AS counts ({_FIELDS})"
            " WHERE scope = %s AND method = %s GROUP BY key",
            (tournament, self._method),
        )
        return {player: _counts(*totals) for player, *totals in rows}

    def by_tournament(self, person: str, *, public: bool) -> dict[tuple[str, bool], StyleCounts]:
        """A person's counts, by tournament and whether that is private. Only indexes are read."""
        rows = self._database.rows(
            f"SELECT tournament, private, {_TOTALS} FROM {ENTRIES} CROSS JOIN {MATCHES},"
            " LATERAL (SELECT styles -> own.id AS value FROM analyses"
            "  WHERE analyses.match = match.id AND method = %(method)s OFFSET 0) AS stored,"
            f" jsonb_to_record(value) AS counts ({_FIELDS})"
            f" WHERE {SEEN} AND value IS NOT NULL GROUP BY tournament, private",
            {"people": [person], "public": public, "method": self._method},
        )
        return {(tournament, private): _counts(*totals) for tournament, private, *totals in rows}


def _counts(
    deals: int, times: list[int], occasions: list[int], luck: Decimal, judged: int
) -> StyleCounts:
    return StyleCounts(deals, tuple(times), tuple(occasions), float(luck), judged)
