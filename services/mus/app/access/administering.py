"""Run a write that only an association's secretary may make."""

from collections.abc import Callable

from mus.app.access.roles import require_secretary
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult, R, perform
from mus.app.core.ids import association_scope
from mus.app.core.unit_of_work import UnitOfWork


def administer(
    context: RequestContext, association: str, work: Callable[[UnitOfWork, AssociationWriter], R]
) -> CommitResult[R]:
    """Check the caller, then run `work` on the association under its lock and store the outcome."""
    scope = association_scope(association)
    require_secretary(context, scope)
    return perform(context, scope, lambda unit: work(unit, AssociationWriter(unit, scope)))
