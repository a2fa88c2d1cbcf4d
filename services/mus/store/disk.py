"""The disk: how much room is left on it, and making a write outlast a power cut."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mus.store.redis_client import RedisClient

FULL_BYTES = 20_000_000
"""Postgres takes its log 16 MiB at a time, and stops if it cannot."""
LOW_BYTES = 500_000_000

_REPORT = "disk_full"
_REPORT_SECONDS = 10


class DatabaseDisk:
    """The disk under Postgres. It can be measured only if `cluster` names Postgres's folder."""

    def __init__(self, cluster: Path | None, redis: "RedisClient") -> None:
        self._cluster = cluster
        self._redis = redis

    def free_bytes(self) -> int | None:
        with suppress(OSError):
            return shutil.disk_usage(self._cluster).free if self._cluster else None
        return None

    def report_full(self) -> None:
        """Tell every process that Postgres has just refused a write for lack of room."""
        self._redis.note(_REPORT, "yes", _REPORT_SECONDS)

    def is_full(self) -> bool:
        free = self.free_bytes()
        return (free is not None and free < FULL_BYTES) or self._redis.noted(_REPORT) is not None


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < FULL_BYTES


def flush(descriptor: int) -> None:
    """Write a file through to the disk. On macOS `fsync` leaves it in the drive's cache."""
    if (through := getattr(fcntl, "F_FULLFSYNC", None)) is not None:
        with suppress(OSError):  # Not every file system has it.
            fcntl.fcntl(descriptor, through)
            return
    os.fsync(descriptor)


def flush_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        flush(descriptor)
    finally:
        os.close(descriptor)
