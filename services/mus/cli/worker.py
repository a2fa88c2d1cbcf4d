"""`mus worker`: one role of a deployment."""

from pathlib import Path

import click

from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.folder import data_option, reached, settings_for
from mus.cli.task_worker import run_worker


@click.command()
@data_option
def worker(data: Path | None) -> None:
    """Run only a worker, against MUS_DATABASE_URL and MUS_REDIS_URL."""
    settings = settings_for(data)
    prepare_with_backup(reached(settings))
    run_worker(settings)
