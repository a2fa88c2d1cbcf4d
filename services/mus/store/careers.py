"""Look people up, with the tournaments and the matches that they have played.

Every query starts from a person and follows indexes, so its cost does not grow with the
association. `OFFSET 0` keeps the planner to that, also before it has statistics.
"""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Final

from msgspec import Struct

from mus.association.career import CareerEntry, CareerMatch, CareerTotals
from mus.association.facts import TournamentFacts
from mus.rules.text import TextRef
from mus.store.database import Database

ENTRIES: Final = """
    person_links AS links
    CROSS JOIN LATERAL (SELECT * FROM players WHERE id = links.player OFFSET 0) AS own
    CROSS JOIN LATERAL (SELECT * FROM tournament_facts WHERE id = own.tournament OFFSET 0) AS facts
"""
MATCHES: Final = """
    LATERAL (
        SELECT id, played_at, number, day, players1 AS ours, players2 AS theirs, games1 AS won,
               games2 AS lost, winner = 0 AS win, walkover
        FROM results WHERE pair1 = own.pair AND own.id = ANY(players1)
        UNION ALL
        SELECT id, played_at, number, day, players2, players1, games2, games1, winner = 1, walkover
        FROM results WHERE pair2 = own.pair AND own.id = ANY(players2)
        OFFSET 0
    ) AS match
"""
_NEWEST_FIRST: Final = (
    "facts.day DESC, (SELECT position FROM streams WHERE id = facts.id) DESC NULLS LAST, own.id"
)
SEEN: Final = "person = ANY(%(people)s) AND own.name IS NOT NULL AND NOT (%(public)s AND private)"


class KnownPlayer(Struct, frozen=True):
    id: str
    tournament: str
    pair: str
    name_ref: TextRef
    name: str | None
    part: str
    person: str | None


class Careers:
    """With `public`, private tournaments are left out, and the people known only from them."""

    def __init__(self, database: Database, association: str, *, public: bool) -> None:
        self._database = database
        self._given = {"association": association, "public": public}

    def search(self, words: Sequence[str], skip: int, limit: int) -> dict[str, str]:
        """The names of the people who have every word in a spelling, in alphabetical order."""
        rows = self._database.rows(
            "SELECT id, name FROM people WHERE association = %(association)s"
            " AND public = %(public)s AND NOT EXISTS (SELECT FROM unnest(%(words)s::text[]) AS word"
            " WHERE strpos(array_to_string(spellings || spelling, ' '), word) = 0)"
            " ORDER BY spelling, id OFFSET %(skip)s LIMIT %(limit)s",
            self._given | {"words": list(words), "skip": skip, "limit": limit},
        )
        return dict(rows)

    def names(self, people: Collection[str]) -> dict[str, str]:
        rows = self._database.rows(
            "SELECT found.id, name FROM unnest(%(people)s::text[]) AS wanted, LATERAL (SELECT *"
            " FROM people WHERE id = wanted AND public = %(public)s OFFSET 0) AS found"
            " WHERE association = %(association)s",
            self._given | {"people": list(people)},
        )
        return dict(rows)

    def totals(self, people: Collection[str]) -> dict[str, CareerTotals]:
        rows = self._database.rows(
            "SELECT person, count(DISTINCT tournament) FILTER (WHERE part <> 'reserve'),"
            " count(DISTINCT match.id), count(DISTINCT match.id) FILTER (WHERE win),"
            " count(DISTINCT tournament) FILTER (WHERE place = 1),"
            f" (array_agg(facts.name ORDER BY {_NEWEST_FIRST}))[1]"
            f" FROM {ENTRIES} LEFT JOIN {MATCHES} ON NOT walkover WHERE {SEEN} GROUP BY person",
            self._given | {"people": list(people)},
        )
        return {person: CareerTotals(*totals) for person, *totals in rows}

    def entries(self, person: str) -> list[CareerEntry]:
        """Newest first."""
        rows = self._database.rows(
            "SELECT own.id, own.name, part, pair, place, tournament, facts.name, day, private,"
            " verified, ARRAY(SELECT name FROM players WHERE pair = own.pair AND id <> own.id"
            " AND part <> 'reserve' AND name IS NOT NULL ORDER BY part, id)"
            f" FROM {ENTRIES} WHERE {SEEN} ORDER BY {_NEWEST_FIRST}",
            self._given | {"people": [person]},
        )
        return [CareerEntry(*row) for row in rows]

    def matches(self, person: str) -> list[CareerMatch]:
        """Newest first."""
        rows = self._database.rows(
            "SELECT match.id, tournament, facts.name, match.day, own.id, ours, theirs, won, lost,"
            f" coalesce(win, false), walkover, verified FROM {ENTRIES} CROSS JOIN {MATCHES}"
            f" WHERE {SEEN} ORDER BY played_at DESC, tournament DESC, number DESC, own.id",
            self._given | {"people": [person]},
        )
        return list({row[0]: CareerMatch(*row) for row in rows}.values())

    def players(self, ids: Collection[str]) -> dict[str, KnownPlayer]:
        """These players, whatever `public` says. An erased one has neither name nor person."""
        rows = self._database.rows(
            "SELECT id, tournament, pair, name_ref, name, part,"
            " (SELECT person FROM person_links WHERE player = id AND name IS NOT NULL)"
            " FROM unnest(%s::text[]) AS wanted,"
            " LATERAL (SELECT * FROM players WHERE id = wanted OFFSET 0) AS found",
            (list(ids),),
        )
        return {row[0]: KnownPlayer(*row) for row in rows}

    def circumstances(self, players: Collection[str]) -> dict[str, tuple[str, date, list[str]]]:
        """For each player: the tournament's name and day, and the others in the pair."""
        rows = self._database.rows(
            "SELECT own.id, facts.name, day, ARRAY(SELECT name FROM players WHERE pair = own.pair"
            " AND id <> own.id AND part <> 'reserve' AND name IS NOT NULL ORDER BY part, id)"
            " FROM players AS own JOIN tournament_facts AS facts ON facts.id = tournament"
            " WHERE own.id = ANY(%s)",
            (list(players),),
        )
        return {player: (name, day, others) for player, name, day, others in rows}

    def tournaments(self, skip: int, limit: int) -> list[TournamentFacts]:
        """Newest first."""
        rows = self._database.rows(
            "SELECT id, name, day, private, finished, verified FROM tournament_facts"
            " JOIN holdings ON tournament = id"
            " WHERE association = %(association)s AND NOT (%(public)s AND private)"
            " ORDER BY day DESC, (SELECT position FROM streams WHERE id = tournament) DESC, id"
            " OFFSET %(skip)s LIMIT %(limit)s",
            self._given | {"skip": skip, "limit": limit},
        )
        return [TournamentFacts(*row) for row in rows]
