"""Searching files and backups for a planted telephone number."""

import io
import subprocess
import zipfile
from contextlib import suppress

from mus.cli.archive import read_backup
from mus.cli.launcher.programs import find_postgres_tool

NUMBER = "688123987"


def unpacked(data):
    if not data.startswith(b"PK\x03\x04"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(unpacked(archive.read(name)) for name in archive.namelist())


def files_holding(folder):
    for path in filter(lambda it: it.is_file(), folder.rglob("*")):
        with suppress(FileNotFoundError):  # A running server's drafts come and go.
            if NUMBER.encode() in unpacked(path.read_bytes()):
                yield path


def dumped(settings, path):
    """A backup's database as SQL. The file is compressed, so a search of it finds nothing."""
    with read_backup(path) as backup:
        tool = find_postgres_tool("pg_restore", backup.manifest.postgres, settings.cache)
        command = [tool, "--file=-"]
        return subprocess.run(
            command, stdin=backup.dump, capture_output=True, check=True
        ).stdout.decode()
