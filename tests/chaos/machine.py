"""A disk and a clock for one server alone. The machine's own are never touched."""

import os
import shutil
import struct
import subprocess
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from mus.cli.launcher import cluster
from mus.cli.launcher.account import Account
from mus.cli.launcher.programs import find_postgres

DISK_BYTES = 400 * 2**20
_UNSHARE = ["unshare", "--mount", *([] if os.geteuid() == 0 else ["--map-root-user"])]
_MOUNT = f'mount -t tmpfs -o size={DISK_BYTES} mus "$0" && echo mounted && read -r _'


@cache
def has_small_disks():
    """Whether this user may mount in a namespace: not on macOS, nor in most containers."""
    with _mounted(Path(__file__).parent) as folder:
        return folder is not None


@contextmanager
def _mounted(place):
    """A file system in memory, which is seen only through the process that holds it."""
    if not shutil.which("unshare"):
        yield None
        return
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*_UNSHARE, "sh", "-c", _MOUNT, place], **pipes) as holder:
        folder = Path(f"/proc/{holder.pid}/root{place.resolve()}")
        yield folder if holder.stdout.readline() and os.access(folder, os.W_OK) else None


class SmallDisk:
    def __init__(self, folder):
        self._folder = folder

    @contextmanager
    def full(self):
        room = shutil.disk_usage(self._folder)
        assert room.total == DISK_BYTES, "this is not the scratch disk"
        ballast = self._folder / "ballast"
        try:
            with ballast.open("wb", buffering=0) as file:
                for step in (2**24, 2**18, 2**12):  # Postgres takes some meanwhile.
                    with suppress(OSError):
                        while True:
                            os.posix_fallocate(file.fileno(), ballast.stat().st_size, step)
            yield
        finally:
            ballast.unlink()


@contextmanager
def small_disk_under(data):
    """Put a new data folder's Postgres on a small disk. Gives None where there can be none."""
    place = data.with_name("disk")
    place.mkdir(parents=True)
    with _mounted(place) as folder:
        if folder:
            account = Account.unprivileged()
            cluster.create(folder / "postgres", find_postgres(account), account)
            data.mkdir(mode=0o700)
            (data / "postgres").symlink_to(folder / "postgres")
        yield folder and SmallDisk(folder)


class ShiftedClock:
    """The time of day as the launcher, the API and the workers see it; not Postgres or Redis."""

    def __init__(self, file):
        self._file, self._seconds = file, 0
        file.write_bytes(struct.pack("q", 0))
        hook = Path(__file__).with_name("shifted_clock")
        self.environment = {"PYTHONPATH": str(hook), "CHAOS_CLOCK": str(file)}

    def set_back(self, seconds):
        self._seconds -= seconds
        with self._file.open("r+b") as file:
            file.write(struct.pack("q", self._seconds))
