"""Runs `pg_dump` and `pg_restore`."""

import os
import subprocess
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, Any

import click
import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from mus.app.ops.settings import Settings
from mus.cli.launcher.account import Account
from mus.cli.launcher.errors import last_words
from mus.cli.launcher.programs import find_postgres_tool, major_version
from mus.store.backups import BackupContents, text_marks
from mus.store.database import Database
from mus.store.events import EventStore
from mus.store.signups import CONTACTS_TABLE, Signups
from mus.store.texts import Texts

# The database may be restored under other roles than it had.
_WITHOUT_ROLES = ["--no-owner", "--no-privileges"]


# Release 1.0.0 asked for lz4, which not every Postgres has. The two are of one length.
_WITH_LZ4 = b"ALTER COLUMN body SET COMPRESSION lz4;"
_WITHOUT_LZ4 = b"ALTER body SET COMPRESSION default;".ljust(len(_WITH_LZ4))
_LONGEST_DEFINITIONS = 2**20
_LOWEST_PRIORITY = 19


def dump_database(
    settings: Settings, into: IO[bytes], *, automatic: bool = False
) -> tuple[int, BackupContents]:
    """Write one consistent snapshot, holding up no writer.

    Returns the version of `pg_dump`, and what the snapshot holds. An `automatic` one leaves out
    the sign-ups' contacts, compresses less, and runs at the lowest priority.
    """
    url = settings.database_url
    tool = find_postgres_tool("pg_dump", _server_major(url), settings.cache)
    with closing(Database(url)) as database, database.snapshot():
        database.run("SET LOCAL idle_in_transaction_session_timeout = 0")
        [(snapshot,)] = database.rows("SELECT pg_export_snapshot()")
        events = EventStore(database)
        texts = text_marks(Texts(database).kept())
        contents = BackupContents(
            events.total(), events.finishes(), texts, Signups(database).mark()
        )
        options = ["--format=custom", "--no-toast-compression", f"--snapshot={snapshot}"]
        if _has_lz4_documents(database):  # The migration that ends that has them made again.
            options.append("--exclude-table-data=documents")
        if automatic:
            options += ["--compress=1", f"--exclude-table-data={CONTACTS_TABLE}"]
        _run(tool, url, options, gently=automatic, stdout=into)
    into.seek(0)
    return major_version(tool, Account.current()), contents


def load_database(settings: Settings, dump: IO[bytes], made_by: int) -> None:
    """Load all of a dump or none of it."""
    url = settings.database_url
    if (server := _server_major(url)) < made_by:
        raise click.ClickException(
            f"This backup needs Postgres {made_by} or later, and the server is version {server}."
        )
    _drop_lz4(dump)
    tool = find_postgres_tool("pg_restore", server, settings.cache)
    _run(tool, url, ["--single-transaction"], stdin=dump)


def _has_lz4_documents(database: Database) -> bool:
    query = (
        "SELECT FROM pg_attribute WHERE attrelid = 'documents'::regclass AND attcompression = 'l'"
    )
    return bool(database.rows(query))


def _drop_lz4(dump: IO[bytes]) -> None:
    """Change a dump's definitions, which it starts with as plain text: `pg_restore` cannot."""
    start = os.pread(dump.fileno(), _LONGEST_DEFINITIONS, 0)
    if (at := start.find(_WITH_LZ4)) >= 0:
        os.pwrite(dump.fileno(), _WITHOUT_LZ4, at)


def _server_major(url: str) -> int:
    with psycopg.connect(url, connect_timeout=10) as connection:
        return connection.info.server_version // 10_000


def _run(tool: Path, url: str, options: list[str], *, gently: bool = False, **streams: Any) -> None:
    place: dict[str, Any] = conninfo_to_dict(url)
    # Any user of the machine can read a command line, but not an environment.
    secret = {"PGPASSWORD": place.pop("password")} if "password" in place else {}
    target = f"--dbname={make_conninfo(**place)}"
    with subprocess.Popen(
        [str(tool), target, "--no-password", *_WITHOUT_ROLES, *options],
        env={**os.environ, **secret},
        stderr=subprocess.PIPE,
        errors="replace",
        **streams,
    ) as process:
        if gently:
            with suppress(OSError):  # It may have ended already.
                os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
        try:
            _, complaints = process.communicate()
        finally:
            process.kill()
    if process.returncode != 0:
        raise click.ClickException(f"{tool.name} failed: {last_words(complaints)}")
