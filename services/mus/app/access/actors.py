"""Look up the token behind an event's `actor`."""

from msgspec import Struct

from mus.app.core.context import WORKER
from mus.app.core.mirrored import is_mirror
from mus.app.core.service import Service
from mus.rules.text import TextRef


class Actor(Struct, frozen=True):
    id: str
    role: str
    label: TextRef | None = None
    table: int | None = None
    pair: str | None = None
    seat: int | None = None


class Actors:
    def __init__(self, service: Service, scope: str) -> None:
        self._grants = service.grants
        self._known = {
            grant.id: Actor(grant.id, grant.role, grant.label, grant.table, grant.pair, grant.seat)
            for grant in service.grants.of_scope(scope)
        }
        for it in service.mirrors.actors(scope) if is_mirror(service, scope) else ():
            self._known[it.id] = Actor(it.id, it.role, it.label, it.table, it.pair, it.seat)

    def __getitem__(self, actor: str) -> Actor:
        """Give the actor of this id. One from outside the scope has no label there."""
        if actor not in self._known:
            self._known[actor] = Actor(actor, self._role_of_outsider(actor))
        return self._known[actor]

    def _role_of_outsider(self, actor: str) -> str:
        if actor == WORKER:
            return WORKER
        grant = self._grants.get(actor)
        return "secretary" if grant and grant.role == "secretary" else "admin"
