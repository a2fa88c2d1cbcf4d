"""A program: make the database ready, and print the admin's token and whether it is new, as JSON.

`mus serve` runs it, and so never loads the service or its drivers. It would hold their 25 MB all
evening, for the sake of its first second.
"""

import json
import os

import click

from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.folder import reached, settings_in
from mus.cli.launcher.postgres import create_database
from mus.cli.main import failures_explained


@click.command()
def prepare_for_serving() -> None:
    with failures_explained():
        settings = settings_in(dict(os.environ))
        if settings.own_postgres:
            create_database(settings.database_url)
        click.echo(json.dumps(prepare_with_backup(reached(settings))))


if __name__ == "__main__":
    prepare_for_serving()
