"""Which match a table's display shows."""

from datetime import datetime, timedelta
from typing import NamedTuple

from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch
from mus.app.core.service import Service
from mus.app.tournaments.queries import readable_tournament
from mus.rules.refusal import NotFound
from mus.tournament.fixture import Fixture
from mus.tournament.state import Tournament

LINGER = timedelta(minutes=1)


class AtTable(NamedTuple):
    found: FoundMatch | None
    lingering: bool = False
    """The match is over, and about to give way."""


def readable_table(context: RequestContext, tournament_id: str, table: int) -> Tournament:
    tournament = readable_tournament(context, tournament_id)
    if not 1 <= table <= tournament.tables:
        raise NotFound(
            "no_such_table",
            "there is no table {table}: the tournament has {tables}",
            table=table,
            tables=tournament.tables,
        )
    return tournament


def look_at_table(service: Service, tournament: Tournament, table: int) -> AtTable:
    """The match to show. A finished one stays for a minute, or until the next one starts."""

    def find(fixture: Fixture) -> FoundMatch:
        return FoundMatch(service.matches.current(fixture.id), tournament)

    seated, last = tournament.at_table(table), tournament.last_at_table(table)
    if last and not (seated and seated.status == "playing"):
        found = find(last)
        if _just_decided(found, service.clock.now()):
            return AtTable(found, lingering=True)
    return AtTable(find(seated) if seated else None)


def _just_decided(found: FoundMatch, now: datetime) -> bool:
    at = found.stored.decided_at
    return at is not None and abs(now - datetime.fromisoformat(at)) < LINGER


def matches_at_table(
    context: RequestContext, tournament_id: str, table: int
) -> tuple[str | None, str | None]:
    """The match that is on at the table, and the one that last ended there."""
    tournament = readable_table(context, tournament_id, table)
    now, last = tournament.at_table(table), tournament.last_at_table(table)
    return now.id if now else None, last.id if last else None
