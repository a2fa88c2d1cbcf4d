"""Add to a tournament's history the tokens that a request has made or revoked."""

from mus.app.core.kinds import TOURNAMENT
from mus.app.core.mirrored import is_mirror
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.tournament.commands import GrantTokens, RevokeTokens
from mus.tournament.grants import RecordedGrant


def record_grants(unit: UnitOfWork) -> None:
    """A seat's token and a friendly's are left out: their match's own events name them."""
    given = [grant for grant in (*unit.granted, *unit.regranted) if grant.role != "seat"]
    if not (given or unit.revoked) or not TOURNAMENT.matches(unit.scope):
        return
    if is_mirror(unit.service, unit.scope):
        return
    loaded = unit.streams.get(unit.scope)
    writer = TournamentWriter(unit, loaded.snapshot if loaded else None)
    writer.decide(GrantTokens(tuple(RecordedGrant(g.id, g.role, g.table, g.pair) for g in given)))
    writer.decide(RevokeTokens(tuple(unit.revoked)))
