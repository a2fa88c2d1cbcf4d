"""List the automatic backups. Their files are never served: they hold live cards and the key."""

from collections.abc import Collection
from datetime import datetime
from itertools import groupby

from msgspec import Struct

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.service import Service
from mus.rules.text import TextRef
from mus.store.backups import TROUBLE, BackupFile, Occasion


class ListedBackup(Struct, frozen=True):
    name: str
    made_at: datetime
    occasion: Occasion
    size: int
    folders: list[str]
    holds_erased: bool


class BackupList(Struct, frozen=True):
    every_minutes: int | None
    """None if this server makes no backups by itself."""
    folder: str
    second_folder: str | None
    second_folder_missing: bool
    trouble: str | None
    items: list[ListedBackup]


def list_backups(context: RequestContext) -> BackupList:
    roles.require_admin(context)
    service = context.service
    settings, folders, erased = service.settings, service.backups, service.texts.erased()
    return BackupList(
        settings.backup_minutes if settings.backs_up else None,
        str(folders.first),
        str(folders.second) if folders.second else None,
        folders.second is not None and not folders.second.parent.is_dir(),
        service.redis.noted(TROUBLE),
        [_listed(copies, erased) for copies in _copies(service)],
    )


def backups_holding(service: Service, refs: Collection[TextRef]) -> list[str]:
    """The names of the automatic backups that hold any of these texts, newest first."""
    return [first.path.name for first, *_ in _copies(service) if first.may_hold(refs)]


def _copies(service: Service) -> list[list[BackupFile]]:
    """Each backup, as its one or two files."""
    by_name = groupby(service.backups.files(), lambda file: file.path.name)
    return [list(copies) for _, copies in by_name]


def _listed(copies: list[BackupFile], erased: Collection[TextRef]) -> ListedBackup:
    file, folders = copies[0], [str(copy.path.parent) for copy in copies]
    return ListedBackup(
        file.path.name, file.made_at, file.occasion, file.size, folders, file.may_hold(erased)
    )
