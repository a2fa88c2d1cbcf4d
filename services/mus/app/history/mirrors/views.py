"""Show where a mirror came from, and the rewrites that it refused."""

from msgspec import Struct

from mus.app.core.clock import timestamp
from mus.app.core.context import RequestContext
from mus.app.core.service import Service
from mus.app.tournaments.queries import readable_tournament
from mus.audit.signing import key_id
from mus.rules.refusal import NotFound
from mus.store.mirrors import Mirror, Rewrite


class MirrorView(Struct, frozen=True):
    id: str
    key_id: str
    public_key: str
    as_of: str
    rewrites: list[Rewrite]


def get_mirror(context: RequestContext, tournament_id: str) -> MirrorView:
    readable_tournament(context, tournament_id)
    return show_mirror(context.service, tournament_id)


def show_mirror(service: Service, scope: str) -> MirrorView:
    mirror = find_mirror(service, scope)
    return MirrorView(
        id=scope,
        key_id=key_id(bytes.fromhex(mirror.public_key)),
        public_key=mirror.public_key,
        as_of=timestamp(mirror.received_at),
        rewrites=service.mirrors.rewrites(scope),
    )


def find_mirror(service: Service, scope: str) -> Mirror:
    if (mirror := service.mirrors.get(scope)) is None:
        raise NotFound("mirror_not_found", "there is no such mirror")
    return mirror
