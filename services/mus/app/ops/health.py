"""Report whether Postgres, Redis and a worker answer, and what else is amiss."""

from msgspec import Struct

from mus.app.core.service import Service
from mus.rules.refusal import Unavailable
from mus.store.backups import TROUBLE
from mus.store.database import disk_full
from mus.store.deadlines import answered_within
from mus.store.disk import LOW_BYTES

PATIENCE_SECONDS = 3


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
        with answered_within(PATIENCE_SECONDS):
            lag = service.streams.lag()
            parked = {each.stream: each.parked or "" for each in service.streams.parked()}
    except Unavailable:
        return Status(False, redis, worker)
    return Status(True, redis, worker, lag.pending, lag.oldest_seconds, parked)


class StorageTrouble(Struct, frozen=True):
    disk_full: bool
    low_megabytes: int | None
    """What is left on the disk, if that is little."""
    backup_failed: str | None
    """Why the last automatic backup failed."""


def storage_trouble(service: Service) -> StorageTrouble | None:
    free = service.disk.free_bytes()
    low = free // 1_000_000 if free is not None and free < LOW_BYTES else None
    full, failed = service.disk.is_full(), service.redis.noted(TROUBLE)
    return StorageTrouble(full, low, failed) if full or low or failed else None


def require_ready(service: Service) -> None:
    if service.disk.is_full():
        raise disk_full()
    if away := status(service).away:
        raise Unavailable("not_ready", "no answer from {parts}", parts=", ".join(away))
