"""Delete a mirror. The evidence of its refused rewrites stays."""

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import tournament_scope
from mus.app.core.read_models import STORED_AS
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.history.mirrors.views import find_mirror
from mus.app.tournaments.holding import set_association
from mus.store.database import Lock
from mus.store.redis_client import APPENDED


def delete_mirror(context: RequestContext, tournament_id: str) -> None:
    roles.require_admin(context)
    service, scope = context.service, tournament_scope(tournament_id)

    def work(unit: UnitOfWork) -> None:
        find_mirror(service, scope)
        set_association(unit, None)
        service.database.lock(Lock.READ_MODELS, scope)
        service.read_models.discard(scope)
        service.mirrors.delete(scope)

    perform(context, scope, work)
    # No process's copy of a document has this tag, so each looks again.
    service.redis.keep_tags(scope, dict.fromkeys(STORED_AS.values(), "deleted"), replace=True)
    service.redis.announce(APPENDED, [scope])
    service.shared_work.drop_files()
