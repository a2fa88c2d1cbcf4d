"""One request to a use case: who makes it, and how a retry of it is recognised."""

from dataclasses import dataclass
from functools import cached_property

from mus.app.core.service import Service
from mus.rules.refusal import Unauthenticated
from mus.store.grants import Grant
from mus.store.viewers import stop_viewing

ADMIN_BY_SETTING = Grant("admin", "admin")
WORKER = "worker"


@dataclass
class RequestContext:
    service: Service
    token: str | None = None
    idempotency_key: str | None = None
    request: bytes = b""
    """All that was asked, to tell a retry from another request under the same key."""
    request_id: str | None = None
    fresh: bool = False
    """The caller has waited for the workers, and must not be given an older copy."""
    first_sender: str | None = None
    """The grant under which this request was first sent, if the caller's is another."""

    @classmethod
    def of_operator(cls, service: Service) -> "RequestContext":
        """The admin's rights, for a command or a worker that has the database and no token."""
        context = cls(service)
        context.grant = ADMIN_BY_SETTING
        return context

    @cached_property
    def grant(self) -> Grant | None:
        """The caller's grant, or None without a token. A token that is not valid is refused."""
        if self.token is None:
            return None
        grant = authenticate(self.service, self.token)
        self.service.grants_seen.put(self.token, grant)
        return grant

    @property
    def last_known_grant(self) -> Grant | None:
        """The caller's grant as this process last saw it, so it may have been revoked since."""
        return self.service.grants_seen.get(self.token) if self.token else None

    @property
    def actor(self) -> str:
        """Who events name as their cause. Only workers write without a token."""
        return self.grant.id if self.grant else WORKER

    @property
    def key_owner(self) -> str:
        """The grant to which the idempotency key belongs."""
        return self.first_sender or self.actor

    @property
    def fingerprint(self) -> str:
        # Keyed, because a request may hold a name or a hand that could be guessed from a hash.
        return self.service.keys.derive("request", self.request).hex()


def authenticate(service: Service, token: str) -> Grant:
    """Give the grant of a token that a caller presents, and record a seat's first use.

    Call it outside any transaction, or a refusal would roll that record back.
    """
    grant = grant_of(service, token)
    if grant.role not in ("viewer", "pair", "signup"):
        stop_viewing()  # A pad or the desk reads in order to write.
    if grant.role == "seat" and not grant.used:
        service.grants.mark_used(grant.id)
    return grant


def grant_of(service: Service, token: str) -> Grant:
    """Give a token's grant, and refuse a token that is not valid."""
    if service.settings.is_admin_token(token):
        return ADMIN_BY_SETTING
    grant_id = service.keys.grant_id(token)
    grant = service.grants.get(grant_id) if grant_id else None
    if grant is None:
        raise Unauthenticated("invalid_token", "this token is not one of this server's")
    if grant.revoked or (service.settings.admin_token and grant.role == "admin"):
        raise Unauthenticated("revoked_token", "this token has been revoked")
    return grant
