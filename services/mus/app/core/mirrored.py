"""Tell a mirror from a tournament of this server's. It neither adds to nor signs a mirror."""

from collections.abc import Collection

from mus.app.core.clock import timestamp
from mus.app.core.ids import scope_of
from mus.app.core.kinds import TOURNAMENT
from mus.app.core.service import Service
from mus.audit.signing import key_id
from mus.rules.refusal import Conflict
from mus.tournament.views.overview import MirrorOrigin


def is_mirror(service: Service, stream: str) -> bool:
    """A local tournament stays one, so a process asks only once, and no move pays for it."""
    scope = scope_of(stream)
    if service.local_scopes.get(scope) or not TOURNAMENT.matches(scope):
        return False
    if is_local := service.mirrors.is_local(scope):
        service.local_scopes.put(scope, True)
    return is_local is False


def require_local(service: Service, stream: str) -> None:
    if is_mirror(service, stream):
        raise Conflict(
            "mirror_read_only",
            "{name} is a mirror: make the change on the server that runs the tournament",
            name=scope_of(stream),
        )


def edition_of(service: Service, scope: str) -> str | None:
    """The digest of a mirror's export, to keep with whatever is cached by version.

    A mirror that is deleted and sent again may have another history at the same version.
    """
    mirror = service.mirrors.get(scope) if is_mirror(service, scope) else None
    return mirror.digest if mirror else None


def origins_of(service: Service, scopes: Collection[str]) -> dict[str, MirrorOrigin]:
    """Give the origin of each mirror among these."""
    unsure = [scope for scope in scopes if not service.local_scopes.get(scope)]
    return {
        scope: MirrorOrigin(key_id(bytes.fromhex(it.public_key)), timestamp(it.received_at))
        for scope, it in (service.mirrors.among(unsure) if unsure else {}).items()
    }
