"""`mus api`: one role of a deployment."""

import os
from pathlib import Path

import click

from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.folder import data_folder, data_option, live_environment, reached, settings_for
from mus.cli.launcher import network
from mus.cli.launcher.roles import api_command
from mus.cli.options import api_processes_option, host_option, port_option


@click.command()
@data_option
@host_option
@port_option
@api_processes_option
def api(data: Path | None, host: str, port: int, api_processes: int) -> None:
    """Run only the API and the pages, against MUS_DATABASE_URL and MUS_REDIS_URL."""
    settings = settings_for(data)
    with network.reserve(host, port) as listener:
        prepare_with_backup(reached(settings))
        network.listen(listener)
        listener.set_inheritable(True)
        click.echo(f"The API is starting at {network.local_url(listener)}")
        # A fresh interpreter, since gevent must patch before psycopg is imported.
        command = api_command(listener, api_processes)
        os.execve(command[0], command, live_environment(data_folder(data)))
