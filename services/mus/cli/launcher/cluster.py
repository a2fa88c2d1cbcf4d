"""The files of a Postgres cluster: made once, and put in order before each start."""

import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from mus.cli.launcher.account import Account, own_name
from mus.cli.launcher.errors import LaunchError, last_words
from mus.cli.launcher.processes import ProcessId
from mus.store.disk import flush_folder

_STATUS_LINE = 7
SUPERUSER = "mus"

_ACCESS_RULES = f"""\
# Written at every start. Only the user who runs `mus` gets in without a password.
local all {SUPERUSER} peer map=launcher
local all all scram-sha-256
"""

# Postgres needs these, and all are empty or can be. A parent comes before its children.
_OFTEN_EMPTY = (
    "pg_commit_ts", "pg_dynshmem", "pg_logical", "pg_logical/mappings", "pg_logical/snapshots",
    "pg_notify", "pg_replslot", "pg_serial", "pg_snapshots", "pg_stat", "pg_stat_tmp",
    "pg_tblspc", "pg_twophase",
)  # fmt: skip


@dataclass(frozen=True)
class Entrance:
    """How a Postgres program gets at a cluster: its `-D`, and options for `Popen`."""

    path: str
    options: dict[str, Any]


@contextmanager
def entrance(cluster: Path, account: Account) -> Iterator[Entrance]:
    """How a Postgres program run by this account reaches the cluster.

    As another user Postgres enters by an open descriptor, so closed parents don't matter.
    """
    account.take(cluster)
    # A user's PGPORT, PGDATA or half-installed locale must not reach this server.
    environment = {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"}
    options = {"cwd": "/", "env": environment, **account.popen_options()}
    if account.uid == os.geteuid() or not Path("/proc/self/fd").is_dir():
        yield Entrance(str(cluster), options)
        return
    descriptor = os.open(cluster, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield Entrance(f"/proc/self/fd/{descriptor}", {**options, "pass_fds": [descriptor]})
    finally:
        os.close(descriptor)


def major_version(cluster: Path) -> int | None:
    """The Postgres version that made the cluster, the only one that can open it."""
    if not cluster.exists():
        return None
    try:
        return int((cluster / "PG_VERSION").read_text())
    except (FileNotFoundError, ValueError):
        raise LaunchError(
            f"{cluster} is not a whole Postgres database: its PG_VERSION is missing or damaged. "
            "Choose another data folder, or restore a backup into one."
        ) from None


def create(cluster: Path, programs: Path, account: Account) -> None:
    """Create the cluster under a temporary name, so that an interruption leaves no half of one."""
    draft = cluster.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    with entrance(draft, account) as way_in:
        command = [str(programs / "initdb"), "-D", way_in.path, f"--username={SUPERUSER}"]
        command += ["--encoding=UTF8", "--locale=C", "--data-checksums", "--auth=reject"]
        done = subprocess.run(command, capture_output=True, errors="replace", **way_in.options)
    if done.returncode != 0:
        raise LaunchError(f"Could not create a database in {cluster}: {last_words(done.stderr)}")
    draft.rename(cluster)
    flush_folder(cluster.parent)


def restore_empty_folders(cluster: Path, account: Account) -> None:
    """Make the folders that zip programs and cloud drives leave out of a copy."""
    for name in _OFTEN_EMPTY:
        if not (folder := cluster / name).exists():
            folder.mkdir()
            account.take(folder)


def admit_only_this_user(cluster: Path) -> None:
    (cluster / "pg_hba.conf").write_text(_ACCESS_RULES)
    (cluster / "pg_ident.conf").write_text(f'launcher "{own_name()}" {SUPERUSER}\n')


def clear_stale_lock(cluster: Path) -> None:
    """Remove a lock file that a dead Postgres left behind.

    After a power cut, the process id in Postgres's lock may be anybody's.
    """
    lock = cluster / "postmaster.pid"
    if holder := _live_holder(lock):
        holder.end(signal.SIGINT, 30)
    if not _live_holder(lock):
        lock.unlink(missing_ok=True)


def is_ready(cluster: Path, pid: int) -> bool:
    """Say whether that Postgres takes connections. Like `pg_ctl`, this reads its lock file."""
    try:
        lines = (cluster / "postmaster.pid").read_bytes().split(b"\n")
        return int(lines[0]) == pid and lines[_STATUS_LINE].strip() == b"ready"
    except (FileNotFoundError, ValueError, IndexError):
        return False


def _live_holder(lock: Path) -> ProcessId | None:
    try:
        process = psutil.Process(int(lock.read_bytes().split()[0]))
        if process.name() == "postgres" and lock.parent.samefile(process.cwd()):
            return ProcessId.of(process.pid)
    except (OSError, ValueError, IndexError, psutil.Error):
        pass
    return None
