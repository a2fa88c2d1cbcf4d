"""Run a write that only a tournament's organiser may make."""

from collections.abc import Callable

from mus.app.access.roles import require_organiser
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult, R, T, perform, rehearse
from mus.app.core.ids import tournament_scope
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork


def organise(
    context: RequestContext, tournament_id: str, work: Callable[[UnitOfWork, TournamentWriter], R]
) -> CommitResult[R]:
    """Check the caller, then run `work` on the tournament under its lock and store the outcome."""
    scope = _own_scope(context, tournament_id)
    return perform(context, scope, lambda unit: work(unit, TournamentWriter(unit)))


def rehearse_organising(
    context: RequestContext, tournament_id: str, work: Callable[[UnitOfWork, TournamentWriter], T]
) -> T:
    """As `organise`, but store nothing."""
    scope = _own_scope(context, tournament_id)
    return rehearse(context, scope, lambda unit: work(unit, TournamentWriter(unit)))


def _own_scope(context: RequestContext, tournament_id: str) -> str:
    scope = tournament_scope(tournament_id)
    require_organiser(context, scope)
    return scope
