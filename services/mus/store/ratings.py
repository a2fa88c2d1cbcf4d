"""Each association's ratings, as a worker last computed them."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import astuple

from mus.association.ratings.history import RatingPoint, points_in
from mus.association.ratings.skills import Skill
from mus.association.ratings.table import RankedSkill, RatingTable
from mus.store.database import Database


class RatingRow(Struct, frozen=True):
    person: str
    name: str | None
    """None if the public has stopped seeing them since the ratings were computed."""

    ranked: RankedSkill


class RatingTables:
    def __init__(self, database: Database) -> None:
        self._database = database

    def replace(self, association: str, table: RatingTable) -> None:
        """It needs a transaction."""
        self._database.run("DELETE FROM ratings WHERE association = %s", (association,))
        self._database.run(
            "INSERT INTO rating_spreads VALUES (%s, %s)"
            " ON CONFLICT (association) DO UPDATE SET spread = excluded.spread",
            (association, table.population.spread),
        )
        statement = (
            "COPY ratings (association, position, rank, history,"
            " person, mean, variance, partner, covariance, day, matches) FROM STDIN"
        )
        with self._database.connection() as it, it.cursor().copy(statement) as copy:
            for position, each in enumerate(table.ranking()):
                history = table.histories[each.skill.person or ""]
                copy.write_row((association, position, each.rank, history, *astuple(each.skill)))

    def at(self, association: str, positions: range) -> list[RatingRow]:
        rows = self._database.rows(
            "SELECT (SELECT name FROM people WHERE id = person AND public), rank,"
            " person, mean, variance, partner, covariance, day, matches FROM ratings"
            " WHERE association = %s AND position >= %s AND position < %s ORDER BY position",
            (association, positions.start, positions.stop),
        )
        return [RatingRow(it[0], name, RankedSkill(rank, Skill(*it))) for name, rank, *it in rows]

    def of_people(self, people: Collection[str]) -> dict[str, RankedSkill]:
        """Those among these people who have a rating."""
        rows = self._database.rows(
            "SELECT rank, person, mean, variance, partner, covariance, day, matches"
            " FROM ratings WHERE person = ANY(%s)",
            (list(people),),
        )
        return {skill[0]: RankedSkill(rank, Skill(*skill)) for rank, *skill in rows}

    def history(self, person: str) -> list[RatingPoint]:
        row = self._database.row("SELECT history FROM ratings WHERE person = %s", (person,))
        return points_in(row[0]) if row else []

    def spread(self, association: str) -> float | None:
        query = "SELECT spread FROM rating_spreads WHERE association = %s"
        row = self._database.row(query, (association,))
        return row[0] if row else None

    def any_in(self, association: str) -> bool:
        query = "SELECT true FROM ratings WHERE association = %s LIMIT 1"
        return bool(self._database.rows(query, (association,)))
