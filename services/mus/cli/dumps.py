"""Runs `pg_dump` and `pg_restore`."""

import os
import subprocess
from pathlib import Path
from typing import IO, Any

import click
import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from mus.cli.launcher.account import Account
from mus.cli.launcher.errors import last_words
from mus.cli.launcher.programs import find_postgres_tool, major_version

# The database may be restored under other roles than it had.
_WITHOUT_ROLES = ["--no-owner", "--no-privileges"]


def dump_database(url: str, into: IO[bytes]) -> int:
    """Write one consistent snapshot, holding up no writer. Returns the version of `pg_dump`."""
    tool = find_postgres_tool("pg_dump", _server_major(url))
    _run(tool, url, ["--format=custom"], stdout=into)
    into.seek(0)
    return major_version(tool, Account.current())


def load_database(url: str, dump: IO[bytes], made_by: int) -> None:
    """Load all of a dump or none of it."""
    if (server := _server_major(url)) < made_by:
        raise click.ClickException(
            f"This backup needs Postgres {made_by} or later, and the server is version {server}."
        )
    _run(find_postgres_tool("pg_restore", server), url, ["--single-transaction"], stdin=dump)


def _server_major(url: str) -> int:
    with psycopg.connect(url, connect_timeout=10) as connection:
        return connection.info.server_version // 10_000


def _run(tool: Path, url: str, options: list[str], **streams: Any) -> None:
    place: dict[str, Any] = conninfo_to_dict(url)
    # Any user of the machine can read a command line, but not an environment.
    secret = {"PGPASSWORD": place.pop("password")} if "password" in place else {}
    target = f"--dbname={make_conninfo(**place)}"
    done = subprocess.run(
        [str(tool), target, "--no-password", *_WITHOUT_ROLES, *options],
        env={**os.environ, **secret},
        stderr=subprocess.PIPE,
        errors="replace",
        **streams,
    )
    if done.returncode != 0:
        raise click.ClickException(f"{tool.name} failed: {last_words(done.stderr)}")
