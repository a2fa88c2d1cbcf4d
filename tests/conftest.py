"""Fixtures for real servers. Each pytest-xdist worker gets its own, and only when asked."""

from contextlib import ExitStack, closing

import pytest

from mus.app.core.service import Service
from mus.cli.warming import spare_the_collector
from tests.support.api import Api, LocalApi
from tests.support.clock import MovableClock
from tests.support.servers import RunningServer, running_backends

# The slow ones go first, so that the workers end together. The pages' tests stay in one run, for
# which a worker launches one browser. The metrics would wait out the streams that they leave.
_FIRST = ("chaos/", "api/test_metrics.py", "web/", "access/", "tournament/", "cli/", "app/")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def turn(item):
        path = item.nodeid.removeprefix("tests/")
        return next((n for n, start in enumerate(_FIRST) if path.startswith(start)), len(_FIRST))

    items.sort(key=turn)


def pytest_collection_finish():
    spare_the_collector()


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
def settings(backends, tmp_path):
    """Of an empty, migrated database."""
    with backends.settings(tmp_path) as settings:
        yield settings


@pytest.fixture
def service(settings):
    with Service(settings, MovableClock()) as service:
        yield service


@pytest.fixture
def local(service):
    return LocalApi(service)


@pytest.fixture
def clock(local):
    """The clock of `local`, put right again after the test."""
    yield local.service.clock
    local.service.clock.reset()
