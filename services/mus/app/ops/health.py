"""Report whether Postgres, Redis and a worker answer, and how far behind the workers are."""

from msgspec import Struct

from mus.app.core.service import Service
from mus.rules.refusal import Unavailable


class Status(Struct, frozen=True):
    postgres: bool
    redis: bool
    worker: bool
    pending: int = 0
    """Streams that wait for a worker."""
    lag_seconds: float = 0
    """How long the oldest of them has waited."""
    parked: dict[str, str] = {}
    """Streams that cannot be folded, each with the cause."""

    @property
    def away(self) -> list[str]:
        parts = {"Postgres": self.postgres, "Redis": self.redis, "Celery": self.worker}
        return [name for name, answers in parts.items() if not answers]


def status(service: Service) -> Status:
    redis, worker = service.redis.answers(), service.redis.has_worker()
    try:
        lag = service.streams.lag()
        parked = {each.stream: each.parked or "" for each in service.streams.parked()}
    except Unavailable:
        return Status(False, redis, worker)
    return Status(True, redis, worker, lag.pending, lag.oldest_seconds, parked)


def require_ready(service: Service) -> None:
    if away := status(service).away:
        raise Unavailable("not_ready", "no answer from {parts}", parts=", ".join(away))
