"""The folders of automatic backups: how their files are named, and what each file holds."""

import re
import zipfile
import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from typing import Literal, cast

import msgspec
from msgspec import Struct

from mus.rules.text import TextRef

Occasion = Literal["play", "finish", "upgrade"]

KEPT: dict[Occasion, int] = {"play": 12, "finish": 10, "upgrade": 3}
CONTENTS = "contents.json"
"""The member of a backup's zip that holds its `BackupContents`."""
TROUBLE = "backup_trouble"
"""The note in Redis that says why the last try failed."""

# The number orders them: a laptop's clock may have been set back.
_NAME = re.compile(r"mus-(\d{6,})-(\d{8}-\d{6})-(play|finish|upgrade)\.backup", re.ASCII)
_TIME = "%Y%m%d-%H%M%S"
_MARK_BYTES = 8


class BackupContents(Struct, frozen=True):
    """What a backup holds, to be read without loading its dump."""

    events: int
    finishes: int
    """How often a tournament had finished."""
    texts: bytes
    """The marks of the texts that were not erased, end to end."""
    signups: str = ""
    """The mark of the entry books."""

    def holds_any(self, refs: Collection[TextRef]) -> bool:
        starts = range(0, len(self.texts), _MARK_BYTES)
        sought = {text_marks([ref]) for ref in refs}
        return not sought.isdisjoint(self.texts[at : at + _MARK_BYTES] for at in starts)


def text_marks(refs: Iterable[TextRef]) -> bytes:
    return b"".join(blake2b(ref.encode(), digest_size=_MARK_BYTES).digest() for ref in refs)


class BackupFile(Struct, frozen=True):
    path: Path
    number: int
    made_at: datetime
    occasion: Occasion
    size: int

    def contents(self) -> BackupContents | None:
        """Read what the backup holds, or give None if the file is damaged or gone."""
        try:
            with zipfile.ZipFile(self.path) as archive:
                return msgspec.json.decode(archive.read(CONTENTS), type=BackupContents)
        except (OSError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError):
            return None

    def may_hold(self, refs: Collection[TextRef]) -> bool:
        """Say whether it holds any of these texts. One that cannot be read is taken to."""
        return bool(refs) and ((held := self.contents()) is None or held.holds_any(refs))


class BackupFolders:
    def __init__(self, data: Path, second: Path | None, key_id: str) -> None:
        self.first = data / "backups"
        # Named after the key, so that servers which share a stick never prune each other's files.
        self.second = second / f"mus-{key_id}" if second else None
        self.all = [self.first, self.second] if self.second else [self.first]

    def files(self) -> list[BackupFile]:
        """The backups in both folders, newest first."""
        found = [file for folder in self.all for file in files_in(folder)]
        return sorted(found, key=lambda file: -file.number)

    def newest(self) -> BackupFile | None:
        return next(iter(self.files()), None)

    def next_name(self, now: datetime, occasion: Occasion) -> str:
        number = newest.number + 1 if (newest := self.newest()) else 1
        return f"mus-{number:06}-{now:{_TIME}}-{occasion}.backup"


def files_in(folder: Path) -> list[BackupFile]:
    """The automatic backups in a folder, newest first. A stick may be pulled out at any moment."""
    files = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError, ValueError):
                if name := _NAME.fullmatch(path.name):
                    made_at = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
                    occasion, size = cast(Occasion, name[3]), path.stat().st_size
                    files.append(BackupFile(path, int(name[1]), made_at, occasion, size))
    return sorted(files, key=lambda file: -file.number)


def prune(folder: Path) -> None:
    """Delete the oldest backups of each occasion, so that an evening's play pushes out no final."""
    files = files_in(folder)
    for occasion, kept in KEPT.items():
        for file in [each for each in files if each.occasion == occasion][kept:]:
            file.path.unlink(missing_ok=True)
