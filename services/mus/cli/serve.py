"""`mus serve`: the whole service from one data folder."""

import os
import sys
import time
from pathlib import Path
from typing import NoReturn

import click
from click.core import ParameterSource

from mus.cli.folder import data_folder, data_option, environment_for, own_database
from mus.cli.launcher import desktop, network
from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.postgres import launch_postgres
from mus.cli.launcher.processes import wait_until
from mus.cli.launcher.redis_server import start_redis
from mus.cli.launcher.roles import api_program, run_preparation, worker_program
from mus.cli.launcher.signals import until_stopped
from mus.cli.launcher.supervisor import Supervisor, supervising
from mus.cli.options import api_processes_option, host_option, port_option
from mus.cli.phones import PhoneAccess
from mus.cli.welcome import sign_in_link, welcome
from mus.store.disk import is_full

_SECONDS_TO_GET_READY = 60


@click.command()
@data_option
@host_option
@port_option
@click.option("--lan", is_flag=True, help="Let phones on the local network in.")
@click.option(
    "--browser/--no-browser",
    envvar="MUS_BROWSER",
    default=True,
    help="Whether to open the sign-in link, when started from a terminal on a desktop.",
)
@api_processes_option
@click.option(
    "--workers",
    envvar="MUS_WORKERS",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    metavar="N",
    help="How many workers settle matches.",
)
@click.option(
    "--backup-folder",
    envvar="MUS_BACKUP_FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="A second folder for the automatic backups, such as a USB stick.",
)
def serve(
    data: Path | None,
    host: str,
    port: int,
    lan: bool,
    browser: bool,
    api_processes: int,
    workers: int,
    backup_folder: Path | None,
) -> None:
    """Run everything: Postgres, Redis, the API and a worker."""
    with (
        until_stopped(),
        supervising(data_folder(data).path) as supervisor,
        network.reserve(_host(host, lan), port) as listener,
    ):
        url = network.local_url(listener)
        phones = PhoneAccess(listener, supervisor) if lan else None
        environment = _start_backends(supervisor) | (phones.environment if phones else {})
        if backup_folder:
            environment["MUS_BACKUP_FOLDER"] = str(backup_folder.expanduser().absolute())
        token, is_new = run_preparation(environment)
        network.listen(listener)
        scratch = {"PROMETHEUS_MULTIPROC_DIR": str(supervisor.sockets)}
        supervisor.start(api_program(listener, api_processes, environment | scratch))
        for number in range(1, workers + 1):
            supervisor.start(worker_program(number, environment))
        supervisor.publish(url, dict(environment.items() - os.environ.items()))
        _wait_until_ready(supervisor, url)
        # A log file would keep the token for good, so it gets it only once.
        shown = token if is_new or sys.stdout.isatty() else None
        urls, advice = (phones.urls, phones.advice) if phones else ([], [])
        click.echo(welcome(url, supervisor.folder.path, shown, urls, advice))
        if browser and sys.stdout.isatty():
            desktop.open_browser(sign_in_link(url, token))
        _keep_running(supervisor, phones)


def _host(host: str, lan: bool) -> str:
    chosen = click.get_current_context().get_parameter_source("host") != ParameterSource.DEFAULT
    return network.EVERY_INTERFACE if lan and not chosen else host


def _start_backends(supervisor: Supervisor) -> dict[str, str]:
    """Start the servers that the environment does not name; return the children's environment."""
    environment = environment_for(supervisor.folder)
    if "MUS_REDIS_URL" not in environment:
        environment["MUS_REDIS_URL"] = start_redis(supervisor)
    if "MUS_DATABASE_URL" not in environment:
        environment |= own_database(launch_postgres(supervisor))
    return environment


def _wait_until_ready(supervisor: Supervisor, url: str) -> None:
    # What has been played can still be read on a full disk, and the desk says what is wrong.
    probe = "readyz"
    if is_full(supervisor.folder.path):
        probe = "healthz"
        click.echo(f"The disk that holds {supervisor.folder.path} is full: make room.", err=True)

    def is_ready() -> bool:
        for child in supervisor.children:
            child.check_started()
        return network.answers(f"{url}/{probe}")

    if not wait_until(is_ready, _SECONDS_TO_GET_READY, every=0.1):
        raise LaunchError(
            f"Postgres, Redis and a worker did not all answer within {_SECONDS_TO_GET_READY} "
            f"seconds. See the lines above, and {supervisor.folder.logs}."
        )


def _keep_running(supervisor: Supervisor, phones: PhoneAccess | None) -> NoReturn:
    while True:
        supervisor.revive()
        if phones:
            phones.follow()
        time.sleep(0.1)
