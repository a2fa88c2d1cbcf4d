"""The backup file: a zip of a manifest, the server key and a `pg_dump` in custom format."""

import errno
import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO

import click
import msgspec

from mus.store.backups import CONTENTS, BackupContents
from mus.store.disk import flush, flush_folder

FORMAT = 1
_MANIFEST = "mus-backup.json"
_KEY = "secret.key"
_DUMP = "database.dump"
_DRAFT = ".mus-backup-"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, KeyError, OSError, OverflowError, RuntimeError, ValueError),
)


class Manifest(msgspec.Struct, frozen=True):
    format: int
    made_at: datetime
    release: str
    postgres: int
    """The major version of the `pg_dump` that wrote it: no older Postgres can load it."""


class _AnyManifest(msgspec.Struct):
    format: int


@dataclass(frozen=True)
class Backup:
    manifest: Manifest
    secret: str
    dump: IO[bytes]


def write_backup(path: Path, backup: Backup, contents: BackupContents) -> None:
    with _new_file(path) as file:
        _pack(backup, contents, file)


def copy_backup(source: Path, path: Path) -> None:
    with source.open("rb") as original, _new_file(path) as file:
        shutil.copyfileobj(original, file)


def clear_drafts(folder: Path) -> None:
    """Delete what an interrupted backup left."""
    for draft in folder.glob(f"{_DRAFT}*"):
        draft.unlink(missing_ok=True)


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """Write a file atomically, readable only by its owner."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=_DRAFT)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            flush(descriptor)
        Path(draft).replace(path)
        with suppress(OSError):  # A shared or a synchronised folder may not allow it.
            flush_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def read_backup(path: Path) -> Iterator[Backup]:
    """Unpack a backup in full, so that damage shows before anything is restored."""
    with path.open("rb") as file, tempfile.TemporaryFile() as dump:
        try:
            backup = _unpack(file, dump)
        except _DAMAGE as error:
            # A wrong offset or method of compression is an OSError, but so is a full disk.
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise
            raise click.ClickException(f"{path} is not a Mus backup, or is damaged.") from None
        yield backup


def _pack(backup: Backup, contents: BackupContents, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_MANIFEST, msgspec.json.encode(backup.manifest))
        archive.writestr(_KEY, backup.secret)
        archive.writestr(CONTENTS, msgspec.json.encode(contents))
        with archive.open(_DUMP, "w", force_zip64=True) as member:
            shutil.copyfileobj(backup.dump, member)


def _unpack(file: IO[bytes], dump: IO[bytes]) -> Backup:
    with zipfile.ZipFile(file) as archive:
        manifest = _manifest(archive.read(_MANIFEST))
        with archive.open(_DUMP) as member:
            shutil.copyfileobj(member, dump)
        dump.seek(0)
        return Backup(manifest, archive.read(_KEY).decode(), dump)


def _manifest(text: bytes) -> Manifest:
    if msgspec.json.decode(text, type=_AnyManifest).format > FORMAT:
        raise click.ClickException("This backup was made by a newer release. Install that first.")
    return msgspec.json.decode(text, type=Manifest)
