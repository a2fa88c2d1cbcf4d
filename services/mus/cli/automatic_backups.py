"""Back up unasked: during play, when a tournament ends, and before a migration."""

import logging
import os
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

import click
import psycopg

from mus.app.access.keys import Keys
from mus.app.core.clock import Clock
from mus.app.core.service import Service
from mus.app.ops.settings import Settings
from mus.app.ops.setup import Prepared, prepare
from mus.cli.archive import clear_drafts, copy_backup
from mus.cli.backup import save_backup, server_key
from mus.store import backups, schema
from mus.store.backups import TROUBLE, BackupFolders, Occasion
from mus.store.database import Database
from mus.store.disk import FULL_BYTES

LOOK_SECONDS = 5
PAUSE_SECONDS = 60
"""After a failure, and between the backups of tournaments that end together."""

_FAILURES = (OSError, click.ClickException, psycopg.Error)

log = logging.getLogger(__name__)


def prepare_with_backup(settings: Settings) -> Prepared:
    """Do as `prepare` does, but back up first if it will migrate a database that is in use."""
    if settings.backs_up and _is_outdated(settings):
        key_id = Keys(server_key(settings)).signer.key_id
        folders = BackupFolders(settings.data, settings.backup_folder, key_id)
        try:
            path = _back_up(settings, folders, Clock().now(), "upgrade")
        except _FAILURES as error:
            raise click.ClickException(
                f"The database is not upgraded, since it could not be backed up: {_cause(error)}. "
                "Mend that, or set MUS_BACKUP_MINUTES=0 to go without automatic backups."
            ) from error
        click.echo(f"Saved {path} before upgrading the database.", err=True)
        with suppress(*_FAILURES):  # The worker tries again, and reports it.
            _copy_newest(folders)
    return prepare(settings)


def _is_outdated(settings: Settings) -> bool:
    with closing(Database(settings.database_url)) as database:
        return schema.bound_key(database) is not None and bool(schema.due(database))


class _Retried:
    """A step that may fail, and is then left alone for a while."""

    def __init__(self, step: Callable[[], None], clock: Clock) -> None:
        self._step = step
        self._clock = clock
        self._next_try = clock.monotonic()
        self.trouble: str | None = None

    def attempt(self) -> None:
        if self._clock.monotonic() < self._next_try:
            return
        try:
            self._step()
            self.trouble = None
        except _FAILURES as error:
            self.trouble, self._next_try = _cause(error), self._clock.monotonic() + PAUSE_SECONDS
            log.warning("An automatic backup failed: %s", self.trouble)


class BackupSchedule:
    """Decides when a running server backs up. One worker calls `look` every few seconds."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._next_for_play = self._next_for_finish = service.clock.monotonic()
        self._saving = _Retried(self._back_up_if_due, service.clock)
        self._copying = _Retried(lambda: _copy_newest(service.backups), service.clock)

    def look(self) -> None:
        self._saving.attempt()
        self._copying.attempt()
        trouble = self._saving.trouble or self._copying.trouble
        self._service.redis.note(TROUBLE, trouble, PAUSE_SECONDS)

    def _back_up_if_due(self) -> None:
        service = self._service
        now = service.clock.monotonic()
        newest = service.backups.newest()
        saved = (newest and newest.contents()) or backups.BackupContents(0, 0, b"")
        if now >= self._next_for_finish and service.events.finishes() > saved.finishes:
            _back_up(service.settings, service.backups, service.clock.now(), "finish")
            self._next_for_finish = now + PAUSE_SECONDS
        elif now < self._next_for_play:
            return
        elif (service.events.total(), service.signups.mark()) != (saved.events, saved.signups):
            _back_up(service.settings, service.backups, service.clock.now(), "play")
        self._next_for_play = now + 60 * service.settings.backup_minutes


def _back_up(settings: Settings, folders: BackupFolders, now: datetime, occasion: Occasion) -> Path:
    """Write a backup to the data folder or, if that will not take it, to the second folder."""
    newest, name = folders.newest(), folders.next_name(now, occasion)
    # The dump and its zip exist together for a moment, and Postgres must be left its room.
    needed = 3 * (newest.size if newest else 0) + 2 * FULL_BYTES
    refusals = []
    for folder in folders.all:
        try:
            _make_ready(folder, needed)
        except _FAILURES as refusal:
            refusals.append(refusal)
            continue
        save_backup(settings, folder / name, now, automatic=True)
        backups.prune(folder)
        log.info("backed up", extra={"facts": {"file": name}})
        return folder / name
    raise refusals[0]


def _copy_newest(folders: BackupFolders) -> None:
    """Give the second folder the newest backup, also if it was away when that was made."""
    if (second := folders.second) is None:
        return
    _require(second.parent)  # Also before the first backup, so that a misspelt name shows at once.
    if (newest := folders.newest()) and not (second / newest.path.name).exists():
        _make_ready(second, newest.size)
        copy_backup(newest.path, second / newest.path.name)
        backups.prune(second)


def _make_ready(folder: Path, needed: int) -> None:
    _require(folder.parent)
    if shutil.disk_usage(folder.parent).free <= needed:
        raise click.ClickException(f"{folder}: too little room is left on the disk")
    folder.mkdir(mode=0o700, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise click.ClickException(f"{folder}: this user may not write there")
    clear_drafts(folder)


def _require(folder: Path) -> None:
    if not folder.is_dir():
        raise click.ClickException(f"{folder} is missing: plug its disk in, or check its name")


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error).partition("\n")[0]
