"""Real servers for tests, through the launcher that `mus serve` uses."""

import itertools
import os
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

import psycopg
import redis
from click.testing import CliRunner
from psycopg.conninfo import conninfo_to_dict

from mus.app.core.service import Service
from mus.app.ops.settings import Settings
from mus.app.ops.setup import prepare
from mus.cli.launcher import cluster, postgres
from mus.cli.launcher.data_folder import DataFolder
from mus.cli.launcher.network import answers
from mus.cli.launcher.processes import signal_when_orphaned, wait_until
from mus.cli.launcher.redis_server import start_redis
from mus.cli.launcher.supervisor import supervising
from mus.cli.main import main
from mus.store import schema
from mus.store.database import Database
from tests.support.clock import MovableClock

MUS = [sys.executable, "-m", "mus.cli"]
ADMIN_TOKEN = "admin-token-of-the-test-suite-0123456789"
PATIENCE = 120
_WITHOUT_FSYNC = postgres.server_settings() | {"fsync": "off"}


def clean_environment(**extra):
    """This process's environment, less whatever could point a test at someone's real data."""
    harmless = ("MUS_CACHE", "MUS_SERVERS")
    kept = {k: v for k, v in os.environ.items() if not k.startswith("MUS_") or k in harmless}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each process would compile the sources again.
    return {**kept, **extra}


def run_mus(*arguments, env=None):
    """Run the `mus` command to its end."""
    return subprocess.run(
        [*MUS, *map(str, arguments)],
        env=clean_environment(**(env or {})),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def call_mus(*arguments, **env):
    """Run the `mus` command in this process, which is quicker."""
    unset = dict.fromkeys(os.environ.keys() - clean_environment().keys())
    return CliRunner().invoke(main, list(map(str, arguments)), env={**unset, **env})


class Backends:
    """One Postgres and one Redis, which hand out empty databases.

    This Postgres is never killed, so it need not flush to disk. A `RunningServer`'s does.
    """

    def __init__(self, supervisor):
        with patch.object(postgres, "server_settings", return_value=_WITHOUT_FSYNC):
            self._postgres_url = postgres.start_postgres(supervisor)
        # Copying files is the cheaper way, and before Postgres 15 the only one.
        by_default = cluster.major_version(supervisor.folder.cluster) < 15
        self._strategy = "" if by_default else "STRATEGY FILE_COPY"
        self._redis_url = start_redis(supervisor)
        self._numbers = itertools.count()
        self._free_redis = list(range(16))

    @contextmanager
    def database(self, template="template1"):
        """The URL of a new database. `template` is the name of one to copy."""
        name = f"test_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} {self._strategy}")
        try:
            yield self._postgres_url.replace("/mus?", f"/{name}?")
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")

    @cached_property
    def _migrated(self):
        """The name of a database that is migrated once, for every other to be cloned from."""
        self.execute("CREATE DATABASE migrated")
        with closing(Database(self._postgres_url.replace("/mus?", "/migrated?"))) as database:
            schema.migrate(database)
        return "migrated"

    @contextmanager
    def settings(self, data, **options):
        """The settings of a migrated database with nothing in it, and an empty Redis."""
        with self.database(self._migrated) as database_url, self.redis() as redis_url:
            settings = Settings(database_url, redis_url, data, admin_token=ADMIN_TOKEN, **options)
            prepare(settings)
            yield settings

    @contextmanager
    def service(self, data, **options):
        with self.settings(data, **options) as settings, Service(settings, MovableClock()) as it:
            yield it

    @contextmanager
    def redis(self):
        """The URL of an empty Redis database. Pub/sub channels are common to them all."""
        number = self._free_redis.pop(0)
        url = f"{self._redis_url}?db={number}"
        with redis.Redis.from_url(url) as client:
            client.flushdb()
        try:
            yield url
        finally:
            self._free_redis.append(number)

    def execute(self, statement):
        with psycopg.connect(self._postgres_url, autocommit=True) as connection:
            connection.execute(statement)


@contextmanager
def running_backends(folder):
    with supervising(folder) as supervisor:
        yield Backends(supervisor)


def database_name(url):
    return conninfo_to_dict(url)["dbname"]


class RunningServer:
    """A real `mus serve` on a free loopback port, which it keeps across restarts."""

    def __init__(self, data, *, env=None, arguments=(), admin_token=ADMIN_TOKEN):
        self.data = Path(data)
        self.admin_token = admin_token
        self.env = {**({"MUS_ADMIN_TOKEN": admin_token} if admin_token else {}), **(env or {})}
        self.arguments = list(arguments)
        self.port = 0
        self.process = None
        self._log = self.data.with_name(f"{self.data.name}.log")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that the latest start has printed, on either stream."""
        return self._log.read_text()

    @property
    def record(self):
        return DataFolder(self.data).read_record()

    @property
    def settings(self):
        return Settings.from_environment(self.record.settings())

    def pid_of(self, child):
        """The process id of "Postgres", "Redis", "API" or "Worker 1"."""
        return self.record.children[child].process.pid

    def start(self):
        command = [*MUS, "serve", "--data", self.data, "--port", str(self.port), *self.arguments]
        self._log.parent.mkdir(parents=True, exist_ok=True)
        self._log.unlink(missing_ok=True)  # Children of a killed launcher may still write to it.
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command,
                env=clean_environment(**self.env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=signal_when_orphaned(signal.SIGTERM),
            )
        wait_until(lambda: self._announced() or self.process.poll() is not None, PATIENCE)
        if not self._announced():
            self.stop()
            raise AssertionError(f"mus serve did not start:\n{self.output}")
        self.port = int(self.record.url.rsplit(":", 1)[1])
        return self

    def stop(self, how=signal.SIGTERM):
        """Signal the launcher and return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def restart(self):
        self.stop()
        return self.start()

    def is_ready(self):
        return answers(f"{self.url}/readyz")

    def wait_until_ready(self):
        assert wait_until(self.is_ready, PATIENCE), self.output

    def mus(self, command, *arguments):
        """Run another `mus` command on this server's data folder."""
        return run_mus(command, "--data", self.data, *arguments, env=self.env)

    def _announced(self):
        return "Mus is ready" in self.output
