"""Fixtures for real servers. Each pytest-xdist worker gets its own, and only when asked."""

from contextlib import ExitStack

import pytest

from tests.support.servers import RunningServer, running_backends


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
