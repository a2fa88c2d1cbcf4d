"""The data folder's own Postgres, on a private Unix socket."""

import signal
import sys
from pathlib import Path
from urllib.parse import quote

from mus.cli.launcher import cluster
from mus.cli.launcher.account import Account
from mus.cli.launcher.child import Program
from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.programs import find_postgres
from mus.cli.launcher.supervisor import Supervisor
from mus.store.disk import is_full

_DATABASE = "mus"
_PORT = 5432  # Only part of the socket's name: nothing listens on the network.
_LONGEST_RECOVERY = 600

# Given on the command line, where no edit of postgresql.conf can weaken them.
_SETTINGS = {
    "listen_addresses": "",
    "port": _PORT,
    "unix_socket_permissions": "0700",
    "fsync": "on",
    "synchronous_commit": "on",
    "full_page_writes": "on",
    "timezone": "UTC",
    "jit": "off",
    "shared_buffers": "16MB",  # The system caches the files too, and gives that memory back.
    "default_toast_compression": "pglz",  # The only one that every build can read.
}
# There `fsync` leaves a commit in the drive's cache, where a power cut loses it.
_ON_MACOS = {"wal_sync_method": "fsync_writethrough"}


def server_settings(platform: str = sys.platform) -> dict[str, object]:
    return {**_SETTINGS, **(_ON_MACOS if platform == "darwin" else {})}


def start_postgres(supervisor: Supervisor, *, at_least: int = 0) -> str:
    """Start Postgres, see that it has the database, and return that database's URL."""
    url = launch_postgres(supervisor, at_least=at_least)
    create_database(url)
    return url


def launch_postgres(supervisor: Supervisor, *, at_least: int = 0) -> str:
    """Start Postgres, making its files the first time. The URL's database may not exist yet."""
    files = supervisor.folder.cluster
    account = Account.for_cluster(files)
    programs = find_postgres(account, exactly=cluster.major_version(files), at_least=at_least)
    if not files.exists():
        cluster.create(files, programs, account)
    sockets = _socket_folder(supervisor.sockets, account)
    child = supervisor.start(_program(supervisor, programs, account, sockets))
    try:
        child.wait_for(lambda: cluster.is_ready(files, child.process.pid), _LONGEST_RECOVERY)
    except LaunchError as error:
        if is_full(files):  # Postgres's own last words seldom say so.
            raise LaunchError(f"The disk is full: make room on it. {error.message}") from None
        raise
    place = f"host={quote(str(sockets))}&port={_PORT}"
    return f"postgresql:///{_DATABASE}?{place}&user={cluster.SUPERUSER}"


def create_database(url: str) -> None:
    """Make the database of `launch_postgres`, unless it is there."""
    import psycopg  # `mus serve` never loads it: see mus.cli.preparation.

    with psycopg.connect(url, dbname="postgres", autocommit=True) as connection:
        query = "SELECT 1 FROM pg_database WHERE datname = %s"
        if not connection.execute(query, [_DATABASE]).fetchone():
            connection.execute(f"CREATE DATABASE {_DATABASE}")


def _socket_folder(parent: Path, account: Account) -> Path:
    if account != Account.current():
        parent.chmod(0o711)
    folder = parent / "postgres"
    folder.mkdir()
    account.take(folder)
    return folder


def _program(supervisor: Supervisor, programs: Path, account: Account, sockets: Path) -> Program:
    files = supervisor.folder.cluster
    way_in = supervisor.resources.enter_context(cluster.entrance(files, account))
    settings = {**server_settings(), "unix_socket_directories": f'"{sockets}"'}
    arguments = [f"--{name}={value}" for name, value in settings.items()]

    def put_in_order() -> None:
        cluster.clear_stale_lock(files)
        cluster.restore_empty_folders(files, account)
        cluster.admit_only_this_user(files)

    return Program(
        "Postgres",
        [str(programs / "postgres"), "-D", way_in.path, *arguments],
        way_in.options,
        log=supervisor.folder.logs / "postgres.log",
        stop_signal=signal.SIGINT,  # SIGTERM would wait for every client to leave.
        patience=30,
        before_start=put_in_order,
    )
