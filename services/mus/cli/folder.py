"""How a command finds its servers: from the environment, else from the data folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from mus.app.settings import Settings, default_data_folder
from mus.cli.launcher.data_folder import DataFolder
from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.postgres import start_postgres
from mus.cli.launcher.redis_server import redis_url
from mus.cli.launcher.supervisor import supervising

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=f"The data folder.  [default: MUS_DATA, or {default_data_folder()}]",
)


def data_folder(data: Path | None) -> DataFolder:
    return DataFolder(data or Path(os.environ.get("MUS_DATA") or default_data_folder()))


def environment_for(folder: DataFolder, **defaults: str) -> dict[str, str]:
    """What the user has set wins over `defaults`. An empty variable counts as unset."""
    chosen = {name: value for name, value in os.environ.items() if value}
    return {**defaults, **chosen, "MUS_DATA": str(folder.path)}


def server_url(data: Path | None) -> str | None:
    """The HTTP address of the `mus serve` that is running on the folder, if one is."""
    server = data_folder(data).running_server()
    return server.url if server else None


def settings_for(data: Path | None) -> Settings:
    """Settings for a Postgres and Redis that are already running."""
    folder = data_folder(data)
    environment = live_environment(folder)
    if "MUS_DATABASE_URL" not in environment:
        raise LaunchError(
            f"No server is running on {folder.path}. Start one with `mus serve`, "
            "name its folder with --data, or set MUS_DATABASE_URL and MUS_REDIS_URL."
        )
    return Settings.from_environment(environment)


@contextmanager
def database_for(data: Path | None) -> Iterator[Settings]:
    """Like `settings_for`, but if the server is stopped, runs its Postgres (and no Redis)."""
    folder = data_folder(data)
    if "MUS_DATABASE_URL" in live_environment(folder):
        yield settings_for(data)
        return
    if not folder.cluster.exists():
        raise LaunchError(
            f"There is no Mus data in {folder.path}. Name the server's folder with --data."
        )
    with own_database(folder) as settings:
        yield settings


@contextmanager
def own_database(folder: DataFolder, *, at_least: int = 0) -> Iterator[Settings]:
    """Take the folder and run its Postgres, of version `at_least` if it has yet to be made."""
    with supervising(folder.path) as supervisor:
        environment = environment_for(
            folder,
            MUS_DATABASE_URL=start_postgres(supervisor, at_least=at_least),
            MUS_REDIS_URL=redis_url(supervisor),
        )
        yield Settings.from_environment(environment)


def live_environment(folder: DataFolder) -> dict[str, str]:
    server = folder.running_server()
    return environment_for(folder, **(server.environment if server else {}))
