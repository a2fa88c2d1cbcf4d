"""Fixtures for real servers. Each pytest-xdist worker gets its own, and only when asked."""

from contextlib import ExitStack, closing

import pytest

from mus.app.core.service import Service
from mus.app.ops.settings import Settings
from mus.app.ops.setup import prepare
from tests.support.api import Api, LocalApi
from tests.support.servers import ADMIN_TOKEN, RunningServer, running_backends


@pytest.fixture(scope="session")
def backends(tmp_path_factory):
    with running_backends(tmp_path_factory.mktemp("backends")) as running:
        yield running


@pytest.fixture
def database_url(backends):
    with backends.database() as url:
        yield url


@pytest.fixture
def redis_url(backends):
    with backends.redis() as url:
        yield url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A `mus serve` that tests share, so they must not stop or harm it."""
    with RunningServer(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a `mus serve` for this test alone; takes `RunningServer`'s arguments."""
    with ExitStack() as servers:

        def start(data=None, **options):
            data = data or tmp_path_factory.mktemp("server") / "data"
            return servers.enter_context(RunningServer(data, **options))

        yield start


@pytest.fixture
def api(server):
    with closing(Api(server.url, server.admin_token)) as client:
        yield client


@pytest.fixture
def settings(database_url, redis_url, tmp_path):
    """Of an empty, migrated database."""
    settings = Settings(database_url, redis_url, tmp_path, admin_token=ADMIN_TOKEN)
    prepare(settings)
    return settings


@pytest.fixture
def service(settings):
    with Service(settings) as service:
        yield service


@pytest.fixture
def local(service):
    return LocalApi(service)
