"""Read all that an association's figures are computed from."""

from collections.abc import Iterator
from functools import cached_property

from mus.association.facts import TournamentFacts
from mus.association.ledger import LedgerPlace, LedgerResult
from mus.store.database import Database

ROWS_AT_ONCE = 500
"""Decoding them holds the interpreter, which a worker's other threads are waiting for."""


class Ledger:
    """One association's. Each part is read when it is first asked for, private rows included."""

    def __init__(self, database: Database, association: str) -> None:
        self._database = database
        self.association = association

    @cached_property
    def tournaments(self) -> dict[str, TournamentFacts]:
        """By id, in order of date."""
        rows = self._database.rows(
            "SELECT id, name, day, private, finished, verified FROM tournament_facts"
            " JOIN holdings ON tournament = id WHERE association = %s ORDER BY day, id",
            (self.association,),
        )
        return {row[0]: TournamentFacts(*row) for row in rows}

    @cached_property
    def results(self) -> list[LedgerResult]:
        """In order of play."""
        return list(self.each_result())

    @cached_property
    def places(self) -> list[LedgerPlace]:
        """In order of their tournaments' dates, then of rank."""
        rows = self._database.batches(
            "SELECT tournament, day, pair, place, array_agg(players.id ORDER BY part, players.id),"
            " private, verified, coalesce(min(penalty), CASE WHEN verified AND NOT EXISTS"
            " (SELECT FROM results WHERE pair1 = pair AND (NOT walkover OR winner = 0))"
            " AND NOT EXISTS"
            " (SELECT FROM results WHERE pair2 = pair AND (NOT walkover OR winner = 1))"
            " THEN 'absent' END) FROM players JOIN holdings USING (tournament)"
            " JOIN tournament_facts AS facts ON facts.id = tournament"
            " WHERE association = %s AND place IS NOT NULL"
            " GROUP BY tournament, day, pair, place, private, verified"
            " ORDER BY day, tournament, place, pair",
            (self.association,),
            ROWS_AT_ONCE,
        )
        person = self._people.get
        return [
            LedgerPlace(tournament, day, pair, place, tuple(map(person, players)), *flags)
            for tournament, day, pair, place, players, *flags in rows
        ]

    @cached_property
    def _people(self) -> dict[str, str]:
        rows = self._database.scroll(
            "SELECT player, person FROM person_links JOIN players ON id = player"
            " WHERE association = %s AND name IS NOT NULL",
            (self.association,),
            ROWS_AT_ONCE,
        )
        ids: dict[str, str] = {}  # One copy of each, however many players they have been.
        return {player: ids.setdefault(person, person) for player, person in rows}

    def each_result(self) -> Iterator[LedgerResult]:
        """As `results`, but none is kept."""
        person = self._people.get
        rows = self._database.scroll(
            "SELECT results.id, tournament, results.day, players1, players2, games1, games2,"
            " winner, walkover, private, verified FROM results JOIN holdings USING (tournament)"
            " JOIN tournament_facts AS facts ON facts.id = tournament"
            " WHERE association = %s ORDER BY played_at, tournament, number",
            (self.association,),
            ROWS_AT_ONCE,
        )
        for match, tournament, day, first, second, games1, games2, *rest in rows:
            people = tuple(map(person, first)), tuple(map(person, second))
            yield LedgerResult(match, tournament, day, people, (games1, games2), *rest)
