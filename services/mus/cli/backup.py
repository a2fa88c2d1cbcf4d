"""`mus backup`."""

import tempfile
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import click
import psycopg

from mus.app.access.keys import KEY_FILE, Keys, read_secret
from mus.app.ops.settings import Settings
from mus.cli.archive import FORMAT, Backup, Manifest, write_backup
from mus.cli.dumps import dump_database
from mus.cli.folder import data_option, database_for


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".")
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Save the database and the server key to FILE, even during play.

    If FILE is a folder or is left out, the backup is named after the time.
    """
    now = datetime.now(UTC)
    path = _free_path(file, now)
    with database_for(data) as settings:
        save_backup(settings, path, now)
    click.echo(
        f"Saved {path}. It holds the server key, all names and all contacts, so keep it private."
    )


def save_backup(settings: Settings, path: Path, now: datetime, *, automatic: bool = False) -> None:
    secret = server_key(settings)
    # Beside the backup, since /tmp may be small.
    with tempfile.TemporaryFile(dir=path.parent) as dump:
        postgres, contents = dump_database(settings, dump, automatic=automatic)
        made_at = now.replace(microsecond=0)
        manifest = Manifest(FORMAT, made_at, version("mus-tournaments"), postgres)
        write_backup(path, Backup(manifest, secret, dump), contents)


def _free_path(file: Path, now: datetime) -> Path:
    path = file / f"mus-{now:%Y%m%d-%H%M%S}.backup" if file.is_dir() else file
    if path.exists():
        raise click.ClickException(f"{path} already exists. Choose another name.")
    if not path.parent.is_dir():
        raise click.ClickException(f"There is no folder {path.parent}.")
    return path


def server_key(settings: Settings) -> str:
    """Read the server key, and check that it is the database's: no other opens the backup."""
    secret = read_secret(settings)
    with psycopg.connect(settings.database_url, connect_timeout=10) as connection:
        bound = connection.execute("SELECT key_id FROM server_key").fetchone()
    if bound != (Keys(secret).signer.key_id,):
        raise click.ClickException(
            "This database belongs to another server key. Set MUS_SECRET_KEY to it, "
            f"or name the folder that holds its {KEY_FILE} with --data."
        )
    return secret
