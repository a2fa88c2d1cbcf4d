"""`mus migrate`."""

from pathlib import Path

import click

from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.folder import data_option, database_for
from mus.store.schema import migrations


@click.command()
@data_option
def migrate(data: Path | None) -> None:
    """Bring the database up to this version.

    Every start does this too, unless its database role may not create tables.
    """
    with database_for(data) as settings:
        prepare_with_backup(settings)
    click.echo(f"The database is at version {max(migrations())}.")
