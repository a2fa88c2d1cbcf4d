"""Who each player is, and what each person is called."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from mus.association.state import PersonLink
from mus.rules.text import TextRef
from mus.store.database import Database, Lock


class UnjudgedPlayer(Struct, frozen=True):
    """A player who has no link, or one that was made under another name."""

    id: str
    tournament: str
    name_ref: TextRef
    name: str | None
    spelling: str | None
    playing: bool
    """Whether no other player of the tournament can be this person. Imports mix partners."""

    linked_as: TextRef | None


class PeopleTables:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put_links(self, association: str, links: Mapping[str, PersonLink | None]) -> None:
        """Set these players' links; None takes one away."""
        made = {player: link for player, link in links.items() if link}
        self._database.run("DELETE FROM person_links WHERE player = ANY(%s)", (list(links),))
        self._database.run(
            "INSERT INTO person_links (association, player, person, name_ref, position)"
            " SELECT %s, * FROM unnest(%s::text[], %s::text[], %s::text[], %s::integer[])",
            (
                association,
                list(made),
                [link.person for link in made.values()],
                [link.name for link in made.values()],
                [link.order for link in made.values()],
            ),
        )

    def discard(self, association: str) -> None:
        self._database.lock(Lock.PEOPLE, association)
        self._database.run("DELETE FROM person_links WHERE association = %s", (association,))
        self._database.run("DELETE FROM people WHERE association = %s", (association,))

    def name_again(
        self, association: str, *, people: Collection[str] = (), players: Collection[str] = ()
    ) -> None:
        """Work out the names of these people, and of these players' people, from their players.

        It needs a transaction. Links and players have different writers, who take turns here.
        """
        self._database.lock(Lock.PEOPLE, association)
        query = "SELECT person FROM person_links WHERE player = ANY(%s)"
        ids = list({*people, *(each for (each,) in self._database.rows(query, (list(players),)))})
        self._database.run("DELETE FROM people WHERE id = ANY(%s)", (ids,))
        self._database.run(
            "INSERT INTO people SELECT person, public, association,"
            " (array_agg(players.name ORDER BY strpos(spelling, ' ') = 0, position))[1],"
            " (array_agg(spelling ORDER BY strpos(spelling, ' ') = 0, position))[1],"
            " coalesce(array_agg(DISTINCT spelling)"
            " FILTER (WHERE players.name_ref = links.name_ref), '{}')"
            " FROM person_links AS links JOIN players ON players.id = player"
            " JOIN tournament_facts AS facts ON facts.id = tournament"
            " JOIN (VALUES (true), (false)) AS audience (public) ON NOT (public AND private)"
            " WHERE person = ANY(%s) AND players.name IS NOT NULL"
            " GROUP BY person, public, association",
            (ids,),
        )

    def names(self, people: Collection[str], *, public: bool = True) -> dict[str, str]:
        """The names of those among these people whom the public, or the secretary, may see."""
        query = "SELECT id, name FROM people WHERE id = ANY(%s) AND public = %s"
        return dict(self._database.rows(query, (list(people), public)))

    def of_players(self, players: Collection[str]) -> dict[str, str]:
        """The person of each of these players who has one. An erased player has none."""
        rows = self._database.rows(
            "SELECT player, person FROM person_links JOIN players ON id = player"
            " WHERE player = ANY(%s) AND name IS NOT NULL",
            (list(players),),
        )
        return dict(rows)

    def spellings(self, association: str) -> dict[str, tuple[str, ...]]:
        query = "SELECT id, spellings FROM people WHERE association = %s AND NOT public"
        return {person: tuple(own) for person, own in self._database.rows(query, (association,))}

    def unjudged(self, association: str) -> list[UnjudgedPlayer]:
        """Oldest first. An erased player is among them only until their link is gone."""
        rows = self._database.rows(
            "SELECT players.id, tournament, players.name_ref, players.name, spelling,"
            " part = 'playing' AND verified, links.name_ref"
            " FROM holdings JOIN players USING (tournament)"
            " JOIN tournament_facts AS facts ON facts.id = tournament"
            " LEFT JOIN person_links AS links ON player = players.id"
            " LEFT JOIN streams ON streams.id = tournament"
            " WHERE holdings.association = %s AND CASE WHEN players.name IS NULL"
            " THEN player IS NOT NULL ELSE links.name_ref IS DISTINCT FROM players.name_ref END"
            " ORDER BY day, streams.position, tournament, length(players.id), players.id",
            (association,),
        )
        return [UnjudgedPlayer(*row) for row in rows]

    def has_unlinked(self, tournament: str) -> bool:
        query = (
            "SELECT true FROM players WHERE tournament = %s AND name IS NOT NULL"
            " AND NOT EXISTS (SELECT FROM person_links WHERE player = id) LIMIT 1"
        )
        return bool(self._database.rows(query, (tournament,)))

    def playing_in(self, tournaments: Collection[str]) -> frozenset[str]:
        query = "SELECT id FROM players WHERE tournament = ANY(%s) AND part = 'playing'"
        return frozenset(each for (each,) in self._database.rows(query, (list(tournaments),)))
