"""Finds Postgres and Redis: those already installed first, else conda-forge's."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from mus.cli.launcher import conda
from mus.cli.launcher.account import Account
from mus.cli.launcher.errors import LaunchError

OLDEST_POSTGRES = 14
_DOWNLOADED_POSTGRES = 18
_OLDEST_REDIS = 7
_DOWNLOADED_VALKEY = 9

# Debian, Red Hat, Homebrew (twice) and Postgres.app keep the server off the PATH.
_POSTGRES_HOMES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def find_postgres(account: Account, *, exactly: int | None = None, at_least: int = 0) -> Path:
    """The `bin` folder of a Postgres server that `account` can run."""
    conda.move_out_of_cache()
    for program in _postgres_candidates("postgres"):
        major = major_version(program, account)
        suits = major == exactly if exactly else major >= max(at_least, OLDEST_POSTGRES)
        if suits and program.with_name("initdb").exists():
            return program.parent
    folder = conda.install("postgresql", exactly or max(at_least, _DOWNLOADED_POSTGRES))
    return _runnable(folder / "postgres", account).parent


def find_postgres_tool(name: str, server_major: int, cache: Path | None = None) -> Path:
    """`pg_dump` or `pg_restore`: of the server's own version if there is one, else a later one."""
    tools = _postgres_candidates(name, cache)
    found = {major_version(tool, Account.current()): tool for tool in tools}
    if usable := [major for major in found if major >= server_major]:
        return found[min(usable)]
    return conda.install("postgresql", server_major, cache) / name


def find_redis() -> Path:
    conda.move_out_of_cache()
    account = Account.current()
    folders = [*_system_folders(), *conda.installed("valkey-server")]
    for name in ("valkey-server", "redis-server"):
        for program in _programs_named(name, folders):
            if major_version(program, account) >= _OLDEST_REDIS:
                return program
    return _runnable(conda.install("valkey-server", _DOWNLOADED_VALKEY) / "valkey-server", account)


def major_version(program: Path, account: Account) -> int:
    """What `--version` says, or 0 if the account cannot run the program."""
    try:
        done = subprocess.run(
            [program, "--version"], capture_output=True, cwd="/", **account.popen_options()
        )
    except OSError:
        return 0
    number = re.search(rb"(?:\) |v=)(\d+)", done.stdout)
    return int(number[1]) if number else 0


def _runnable(program: Path, account: Account) -> Path:
    if not major_version(program, account):
        raise LaunchError(
            f"User {account.uid} cannot run {program}. Delete {program.parents[1]} to download it "
            "again, or set MUS_CACHE to a folder that every user can read."
        )
    return program


def _postgres_candidates(name: str, cache: Path | None = None) -> Iterator[Path]:
    folders = [*_system_folders(_POSTGRES_HOMES), *conda.installed("postgresql", cache)]
    for program in _programs_named(name, folders):
        # A link on the PATH leads to the rest of the suite, or else to Debian's pg_wrapper.
        if (real := program.resolve()).name == name:
            yield real


def _system_folders(homes: Iterable[str] = ()) -> list[Path]:
    if os.environ.get("MUS_SERVERS") == "download":
        return []
    found = [folder for home in homes for folder in sorted(Path("/").glob(home), reverse=True)]
    return [*(Path(folder).absolute() for folder in os.get_exec_path()), *found]


def _programs_named(name: str, folders: Iterable[Path]) -> Iterator[Path]:
    return (folder / name for folder in folders if os.access(folder / name, os.X_OK))
