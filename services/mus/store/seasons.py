"""Each season's rankings, as a worker last computed them."""

from collections.abc import Collection, Iterator, Sequence

import msgspec

from mus.association.facts import TournamentFacts
from mus.association.seasons.ranking import Earning, Ranked, SeasonLine
from mus.store.database import Database
from mus.store.ledger import ROWS_AT_ONCE

_EARNINGS = msgspec.json.Decoder(tuple[Earning, ...])


class SeasonTables:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep_only(self, association: str, seasons: Collection[str]) -> None:
        query = "DELETE FROM season_lines WHERE association = %s AND season <> ALL(%s)"
        self._database.run(query, (association, list(seasons)))

    def replace(
        self, association: str, season: str, of: Ranked, lines: Sequence[SeasonLine]
    ) -> None:
        """Write nothing if nothing differs, as after most results. It needs a transaction."""
        rows = [
            (position, line.rank, list(line.people), msgspec.json.encode(line.earnings))
            for position, line in enumerate(lines)
        ]
        stored = self._database.batches(
            "SELECT position, rank, people, earnings FROM season_lines"
            " WHERE season = %s AND ranked = %s ORDER BY position",
            (season, of),
            ROWS_AT_ONCE,
        )
        if rows == list(stored):
            return
        query = "DELETE FROM season_lines WHERE season = %s AND ranked = %s"
        self._database.run(query, (season, of))
        statement = (
            "COPY season_lines (association, season, ranked, position, rank, people, earnings)"
            " FROM STDIN"
        )
        with self._database.connection() as it, it.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row((association, season, of, *row))

    def lines(self, season: str, of: Ranked, position: int, limit: int) -> Iterator[SeasonLine]:
        rows = self._database.batches(
            "SELECT rank, people, earnings FROM season_lines WHERE season = %s AND ranked = %s"
            " AND position >= %s AND position < %s ORDER BY position",
            (season, of, position, position + limit),
            ROWS_AT_ONCE,
        )
        return (_line(*row) for row in rows)

    def any_in(self, season: str) -> bool:
        query = "SELECT true FROM season_lines WHERE season = %s LIMIT 1"
        return bool(self._database.rows(query, (season,)))

    def of_people(self, people: Collection[str]) -> list[tuple[str, SeasonLine]]:
        """These people's lines, each with its season."""
        rows = self._database.rows(
            "SELECT season, rank, people, earnings FROM season_lines"
            " WHERE ranked = 'people' AND people[1] = ANY(%s)",
            (list(people),),
        )
        return [(season, _line(*line)) for season, *line in rows]

    def tournaments(self, ids: Collection[str]) -> dict[str, TournamentFacts]:
        rows = self._database.rows(
            "SELECT id, name, day, private, finished, verified FROM tournament_facts"
            " WHERE id = ANY(%s)",
            (list(ids),),
        )
        return {row[0]: TournamentFacts(*row) for row in rows}


def _line(rank: int, people: list[str], earnings: bytes) -> SeasonLine:
    return SeasonLine(rank, tuple(people), _EARNINGS.decode(earnings))
