"""Write the players, places and results of the tournaments that associations hold."""

from collections.abc import Collection, Sequence
from datetime import date

import msgspec
from msgspec.structs import asdict

from mus.association.facts import PlayerFacts, ResultFacts, TournamentFacts
from mus.association.names import spelling_of
from mus.store.database import Database


class FactTables:
    """Each `put` replaces the rows that `among` names, or with None all the tournament's."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def version(self, tournament: str) -> int | None:
        """The version of the tournament's stream that the rows were made from."""
        query = "SELECT version FROM tournament_facts WHERE id = %s"
        row = self._database.row(query, (tournament,))
        return row[0] if row else None

    def first_day(self, tournament: str) -> date | None:
        query = "SELECT min(day) FROM results WHERE tournament = %s"
        day: date | None = self._database.rows(query, (tournament,))[0][0]
        return day

    def put_tournament(self, facts: TournamentFacts, version: int = 0) -> None:
        self._database.run(
            "INSERT INTO tournament_facts VALUES (%(id)s, %(version)s, %(name)s, %(day)s,"
            " %(private)s, %(finished)s, %(verified)s) ON CONFLICT (id) DO UPDATE SET"
            " (version, name, day, private, finished, verified) = (excluded.version, excluded.name,"
            " excluded.day, excluded.private, excluded.finished, excluded.verified)",
            asdict(facts) | {"version": version},
        )

    def put_players(
        self, tournament: str, players: Sequence[PlayerFacts], among: Collection[str] | None = None
    ) -> list[str]:
        """Replace the players of the pairs in `among`. Give those whose name came or went."""
        gone = self._database.rows(
            "DELETE FROM players WHERE tournament = %s RETURNING id, name_ref, name"
            if among is None
            else "DELETE FROM players WHERE pair = ANY(%s) RETURNING id, name_ref, name",
            (tournament if among is None else list(among),),
        )
        rows = [asdict(it) | {"spelling": it.name and spelling_of(it.name)} for it in players]
        self._database.run(
            "INSERT INTO players"
            " SELECT id, %s, pair, name_ref, name, spelling, part, place, penalty"
            " FROM json_populate_recordset(null::players, %s::json)",
            (tournament, msgspec.json.encode(rows).decode()),
        )
        changed = set(gone) ^ {(each.id, each.name_ref, each.name) for each in players}
        return sorted({player for player, _, _ in changed})

    def put_results(
        self, tournament: str, results: Sequence[ResultFacts], among: Collection[str] | None = None
    ) -> None:
        """Replace the results of the matches in `among`."""
        if among is None:
            self._database.run("DELETE FROM results WHERE tournament = %s", (tournament,))
        else:
            self._database.run("DELETE FROM results WHERE id = ANY(%s)", (list(among),))
        self._database.run(
            "INSERT INTO results SELECT id, %s, number, played_at, day, pairs[1], pairs[2],"
            " ARRAY(SELECT json_array_elements_text(players -> 0)),"
            " ARRAY(SELECT json_array_elements_text(players -> 1)),"
            " games[1], games[2], winner, walkover FROM json_to_recordset(%s::json) AS given ("
            " id text, number integer, played_at timestamptz, day date, pairs text[],"
            " players json, games integer[], winner smallint, walkover boolean)",
            (tournament, msgspec.json.encode(results).decode()),
        )

    def blank(self, players: Collection[str]) -> None:
        """Take out the names of players who have no stream to be projected from."""
        query = "UPDATE players SET name = NULL, spelling = NULL WHERE id = ANY(%s)"
        self._database.run(query, (list(players),))

    def discard(self, tournament: str) -> None:
        self._database.run(
            "WITH facts AS (DELETE FROM tournament_facts WHERE id = %(id)s),"
            " named AS (DELETE FROM players WHERE tournament = %(id)s)"
            " DELETE FROM results WHERE tournament = %(id)s",
            {"id": tournament},
        )
