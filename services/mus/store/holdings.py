"""Which association holds which tournament, and what workers have yet to do for each."""

from collections.abc import Collection
from typing import Literal

from mus.store.database import Database

AssociationJob = Literal["linking", "figures"]


class Holdings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def holder(self, tournament: str) -> str | None:
        return self.holders([tournament]).get(tournament)

    def holders(self, tournaments: Collection[str]) -> dict[str, str]:
        query = "SELECT tournament, association FROM holdings WHERE tournament = ANY(%s)"
        return dict(self._database.rows(query, (list(tournaments),)))

    def held_by(self, association: str) -> set[str]:
        query = "SELECT tournament FROM holdings WHERE association = %s"
        return {tournament for (tournament,) in self._database.rows(query, (association,))}

    def unheld(self, prefix: str) -> list[str]:
        """The scopes with this prefix that no association holds, oldest first."""
        rows = self._database.rows(
            "SELECT id FROM streams WHERE id = scope AND starts_with(id, %s)"
            " AND id NOT IN (SELECT tournament FROM holdings) ORDER BY position",
            (prefix,),
        )
        return [scope for (scope,) in rows]

    def add(self, association: str, tournaments: Collection[str]) -> None:
        """Record these, and make the streams among them pending, so that a worker projects them."""
        self._database.run(
            "WITH held AS (INSERT INTO holdings SELECT unnest(%(ids)s::text[]), %(association)s"
            " ON CONFLICT (tournament) DO UPDATE SET association = excluded.association)"
            " UPDATE streams SET pending_since = coalesce(pending_since, now())"
            " WHERE id = ANY(%(ids)s)",
            {"ids": list(tournaments), "association": association},
        )

    def remove(self, association: str, tournaments: Collection[str]) -> None:
        query = "DELETE FROM holdings WHERE association = %s AND tournament = ANY(%s)"
        self._database.run(query, (association, list(tournaments)))

    def pending_scopes(self, association: str, besides: Collection[str] = ()) -> list[str]:
        """Its tournaments that await a worker, less those with a parked stream.

        Events of the types in `besides` do not count.
        """
        rows = self._database.rows(
            "SELECT scope FROM streams JOIN holdings ON tournament = scope"
            " WHERE association = %s AND pending_since IS NOT NULL"
            " AND (parked IS NOT NULL OR version = checkpoint OR EXISTS (SELECT FROM events"
            " WHERE stream = id AND version > checkpoint AND type <> ALL(%s::text[])))"
            " GROUP BY scope HAVING count(parked) = 0",
            (association, list(besides)),
        )
        return [scope for (scope,) in rows]

    def awaits_facts(self, association: str) -> bool:
        """Whether it has taken in a tournament that a worker has yet to project."""
        return bool(
            self._database.rows(
                "SELECT true FROM streams JOIN holdings ON tournament = id"
                " WHERE association = %s AND pending_since IS NOT NULL AND parked IS NULL"
                " AND NOT EXISTS (SELECT FROM tournament_facts AS it WHERE it.id = tournament)",
                (association,),
            )
        )


class AssociationJobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, association: str, *jobs: AssociationJob) -> None:
        self._database.run(
            "INSERT INTO association_jobs (association, job) SELECT %s, unnest(%s::text[])",
            (association, list(jobs)),
        )

    def waiting(self, job: AssociationJob) -> list[str]:
        """The associations that need this done, the one that has waited longest first."""
        rows = self._database.rows(
            "SELECT association FROM association_jobs WHERE job = %s"
            " GROUP BY association ORDER BY min(id)",
            (job,),
        )
        return [association for (association,) in rows]

    def of(self, association: str, job: AssociationJob) -> list[int]:
        query = "SELECT id FROM association_jobs WHERE association = %s AND job = %s"
        return [each for (each,) in self._database.rows(query, (association, job))]

    def finish(self, ids: Collection[int]) -> None:
        self._database.run("DELETE FROM association_jobs WHERE id = ANY(%s)", (list(ids),))
