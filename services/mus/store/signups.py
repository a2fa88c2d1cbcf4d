"""The rows of each tournament's entry book, and their contacts."""

from collections.abc import Sequence
from datetime import datetime
from typing import Final

import msgspec
from msgspec import Struct

from mus.store.database import Database

CONTACTS_TABLE: Final = "signup_contacts"

_SAVE: Final = """
    WITH given AS (
        SELECT * FROM json_to_recordset(%(rows)s::json) AS given (
            id text, number integer, signed_at timestamptz, players text[], name text, club text,
            contact text, reserve text, seed integer, "group" integer, accepted boolean,
            paid_for smallint, present boolean, partner text, pair text, cancelled boolean)
    ), saved AS (
        INSERT INTO signups
        SELECT id, %(scope)s, number, signed_at, %(now)s, players, name, club, reserve, seed,
               "group", accepted, paid_for, present, partner, pair, cancelled
        FROM given
    )
    INSERT INTO signup_contacts SELECT id, contact FROM given WHERE contact IS NOT NULL
"""

_ACTIVITY: Final = """
    SELECT scope, greatest(max(changed_at), (
               SELECT max(at) FROM streams JOIN events
               ON events.stream = streams.id AND events.version = streams.version
               WHERE streams.scope = signups.scope)),
           (SELECT max(at) FROM events WHERE stream = scope AND type = 'tournament_finished')
    FROM signups LEFT JOIN signup_contacts ON signup = id
    GROUP BY scope HAVING count(contact) > 0
"""


class Signup(Struct, frozen=True):
    id: str
    number: int
    signed_at: datetime
    players: tuple[str, ...]
    """Two; one who looks for a partner; or none, for a bar on the organiser's list."""

    name: str | None = None
    club: str | None = None
    contact: str | None = None
    reserve: str | None = None
    seed: int | None = None
    group: int | None = None
    accepted: bool = False
    paid_for: int = 0
    """How many players' shares of the fee are paid."""

    present: bool = False
    partner: str | None = None
    pair: str | None = None
    cancelled: bool = False
    """Its holder cancelled after paying, so it is kept until the organiser has seen to that."""

    @property
    def alone(self) -> bool:
        return len(self.players) == 1

    @property
    def shares(self) -> int:
        return 1 if self.alone else 2

    @property
    def paid(self) -> bool:
        return self.paid_for >= self.shares


class BookActivity(Struct, frozen=True):
    scope: str
    active_at: datetime
    """The latest change to the book, the tournament or any of its matches."""

    finished_at: datetime | None
    """When the tournament last finished. It may have been reopened since."""


class Signups:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_scope(self, scope: str) -> list[Signup]:
        rows = self._database.rows(
            "SELECT id, number, signed_at, players, name, club, contact, reserve, seed, group_no,"
            " accepted, paid_for, present, partner, pair, cancelled"
            " FROM signups LEFT JOIN signup_contacts ON signup = id"
            " WHERE scope = %s ORDER BY number",
            (scope,),
        )
        return [Signup(row[0], row[1], row[2], tuple(row[3]), *row[4:]) for row in rows]

    def save(self, scope: str, signups: Sequence[Signup], now: datetime) -> None:
        """Add these, or replace those of the same ids. Call it in a transaction."""
        self.delete([signup.id for signup in signups])
        rows = msgspec.json.encode(signups).decode()
        self._database.run(_SAVE, {"scope": scope, "rows": rows, "now": now})

    def delete(self, ids: Sequence[str]) -> None:
        self._database.run("DELETE FROM signups WHERE id = ANY(%s)", (list(ids),))

    def with_contacts(self) -> list[BookActivity]:
        return [BookActivity(*row) for row in self._database.rows(_ACTIVITY)]

    def delete_contacts(self, scope: str) -> None:
        self._database.run(
            "DELETE FROM signup_contacts USING signups WHERE signup = id AND scope = %s", (scope,)
        )

    def mark(self) -> str:
        """A value that changes whenever any book does. Empty without sign-ups, or their table."""
        if self._database.row("SELECT WHERE to_regclass('signups') IS NOT NULL") is None:
            return ""
        query = "SELECT count(*), sum(hashtext(signups::text)) FROM signups"
        count, digest = self._database.rows(query)[0]
        return f"{count}.{digest}" if count else ""
