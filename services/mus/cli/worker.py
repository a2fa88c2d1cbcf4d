"""`mus worker`: one role of a deployment."""

from pathlib import Path

import click

from mus.app.ops.setup import prepare
from mus.cli.folder import data_option, reached, settings_for
from mus.cli.task_worker import run_worker


@click.command()
@data_option
def worker(data: Path | None) -> None:
    """Run only a worker, against MUS_DATABASE_URL and MUS_REDIS_URL."""
    settings = settings_for(data)
    prepare(reached(settings))
    run_worker(settings)
