"""`mus restore`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import psycopg

from mus.app.access.keys import KEY_FILE
from mus.app.core.service import Service
from mus.app.history.integrity import Verified, verify_database
from mus.app.ops.settings import Settings
from mus.app.ops.setup import prepare
from mus.cli.archive import Backup, read_backup
from mus.cli.dumps import load_database
from mus.cli.folder import (
    NO_REDIS,
    data_folder,
    data_option,
    environment_for,
    settings_in,
    with_own_postgres,
)
from mus.cli.launcher.data_folder import DataFolder
from mus.cli.launcher.signals import interrupted_by_termination
from mus.cli.launcher.supervisor import supervising
from mus.rules.refusal import Refusal
from mus.store.disk import flush

# What a new disk or a file manager leaves in a folder that is empty to its owner.
_LITTER = {"lost+found", ".DS_Store"}


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Bring a backup into an empty data folder, and verify every event in it.

    If MUS_DATABASE_URL is set, the backup goes into that database, which must be empty.
    """
    folder = data_folder(data)
    with read_backup(file) as backup, _destination(folder, backup) as settings:
        load_database(settings, backup.dump, backup.manifest.postgres)
        prepare(settings)
        verified = _verification(settings)
    if isinstance(verified, Refusal):
        raise click.ClickException(f"The backup is restored, but it does not verify: {verified}")
    click.echo(f"Restored the backup of {backup.manifest.made_at:%Y-%m-%d %H:%M} UTC.")
    click.echo(f"Verified {verified.events:,} events in {verified.streams:,} streams.")


def _verification(settings: Settings) -> Verified | Refusal:
    """Verify the restored events.

    Returned, not raised: one damaged stream must not cost the club all the others.
    """
    with Service(settings) as service:
        try:
            return verify_database(service)
        except Refusal as fault:
            return fault


@contextmanager
def _destination(folder: DataFolder, backup: Backup) -> Iterator[Settings]:
    environment = environment_for(folder, MUS_REDIS_URL=NO_REDIS)
    if environment.get("MUS_SECRET_KEY", backup.secret) != backup.secret:
        raise click.ClickException(
            "MUS_SECRET_KEY is not the key of this backup. Unset it, or set it to "
            f"the {KEY_FILE} inside the backup, which is a zip file."
        )
    if "MUS_DATABASE_URL" in environment:
        yield _given_database(settings_in(environment), backup.secret)
    else:
        with _new_folder(folder, backup) as settings:
            yield settings


def _given_database(settings: Settings, secret: str) -> Settings:
    with psycopg.connect(settings.database_url, connect_timeout=10) as connection:
        if connection.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchone():
            raise click.ClickException("The database is not empty. Restore into a new one.")
    key = settings.data / KEY_FILE
    if settings.secret_key is None and not key.exists():
        _write_key(key, secret)
    elif settings.secret_key is None and key.read_text().strip() != secret:
        raise click.ClickException(f"{key} is another server's key. Choose an empty data folder.")
    return settings


@contextmanager
def _new_folder(folder: DataFolder, backup: Backup) -> Iterator[Settings]:
    """Prepare the data folder, and empty it again if the restore fails."""
    if _contents(folder.path):
        raise click.ClickException(
            f"{folder.path} is not empty. Name a new folder with --data: nothing is overwritten."
        )
    with interrupted_by_termination(), supervising(folder.path) as supervisor:
        try:
            _write_key(folder.path / KEY_FILE, backup.secret)
            yield with_own_postgres(supervisor, at_least=backup.manifest.postgres)
        except BaseException:
            supervisor.stop()
            _empty(folder.path)
            raise


def _write_key(path: Path, secret: str) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600, exist_ok=False)
    with path.open("w") as file:
        print(secret, file=file, flush=True)
        flush(file.fileno())


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if path.name not in _LITTER]


def _empty(folder: Path) -> None:
    for path in _contents(folder):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
