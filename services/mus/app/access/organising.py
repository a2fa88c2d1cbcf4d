"""Run a write that only a tournament's organiser may make."""

from collections.abc import Callable

from mus.app.access.roles import require_organiser
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult, perform
from mus.app.core.ids import tournament_scope
from mus.app.core.lookup import find_tournament
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.core.writers import TournamentWriter


def organise(
    context: RequestContext,
    tournament_id: str,
    work: Callable[[UnitOfWork, TournamentWriter], object],
) -> CommitResult:
    """Run one of the organiser's changes to a tournament."""

    def locked(unit: UnitOfWork) -> None:
        require_organiser(context, tournament_id)
        unit.lock()
        work(unit, TournamentWriter(unit, find_tournament(context.service, tournament_id)))

    return perform(context, tournament_scope(tournament_id), locked)
