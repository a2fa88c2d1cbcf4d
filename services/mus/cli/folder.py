"""How a command finds its servers: from the environment, else from the data folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from mus.app.ops.settings import OWN_DATABASE, Settings, default_data_folder
from mus.cli.launcher.data_folder import DataFolder
from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.postgres import start_postgres
from mus.cli.launcher.supervisor import Supervisor, supervising

# For work that needs only Postgres: the service takes it for a Redis that is away.
NO_REDIS = f"unix://{os.devnull}"
_FOLDERS = {"MUS_CACHE", "MUS_BACKUP_FOLDER"}

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=f"The data folder.  [default: {default_data_folder()}]",
)


def data_folder(data: Path | None) -> DataFolder:
    return DataFolder(data or default_data_folder())


def environment_for(folder: DataFolder, **defaults: str) -> dict[str, str]:
    """The environment laid over `defaults`. An empty variable counts as unset."""
    chosen = {name: value for name, value in os.environ.items() if value}
    for name in chosen.keys() & _FOLDERS:  # Another command may run in another folder.
        chosen[name] = str(Path(chosen[name]).expanduser().absolute())
    return {**defaults, **chosen, "MUS_DATA": str(folder.path)}


def settings_in(environment: dict[str, str]) -> Settings:
    import redis  # `mus serve` loads neither driver: see mus.cli.preparation.

    settings = Settings.from_environment(environment)
    try:
        redis.ConnectionPool.from_url(settings.redis_url)
    except ValueError as error:
        raise LaunchError(f"MUS_REDIS_URL is wrong: {error}") from None
    return settings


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
    return settings_in(environment)


def reached(settings: Settings) -> Settings:
    """Connect once without the pool, which would retry and hide why Postgres says no."""
    import psycopg

    psycopg.connect(settings.database_url, connect_timeout=10).close()
    return settings


@contextmanager
def database_for(data: Path | None) -> Iterator[Settings]:
    """Like `settings_for`, but if the server is stopped, runs its Postgres (and no Redis)."""
    folder = data_folder(data)
    environment = {"MUS_REDIS_URL": NO_REDIS, **live_environment(folder)}
    if "MUS_DATABASE_URL" in environment:
        yield reached(settings_in(environment))
        return
    if not folder.cluster.exists():
        raise LaunchError(
            f"There is no Mus data in {folder.path}. Name the server's folder with --data."
        )
    with supervising(folder.path) as supervisor:
        yield with_own_postgres(supervisor)


def with_own_postgres(supervisor: Supervisor, *, at_least: int = 0) -> Settings:
    """Start the folder's Postgres, of version `at_least` if it has yet to be made."""
    own = own_database(start_postgres(supervisor, at_least=at_least))
    return settings_in(environment_for(supervisor.folder, MUS_REDIS_URL=NO_REDIS, **own))


def own_database(url: str) -> dict[str, str]:
    """The variables that lead to the data folder's own Postgres."""
    return {"MUS_DATABASE_URL": url, OWN_DATABASE: url}


def live_environment(folder: DataFolder) -> dict[str, str]:
    try:
        server = folder.running_server()
    except PermissionError:
        # As in a container run under the host's user id, which has all that it needs without.
        if not os.environ.get("MUS_DATABASE_URL"):
            raise
        server = None
    return environment_for(folder, **(server.settings() if server else {}))
