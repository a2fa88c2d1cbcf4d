"""A `local` that a module's tests share, which spares each a database and an application."""

from ipaddress import ip_network

import pytest

from mus.app.core.service import Service
from mus.app.ops.settings import Settings
from mus.app.ops.setup import prepare
from tests.support.api import LocalApi
from tests.support.servers import ADMIN_TOKEN


@pytest.fixture(scope="module")
def local(backends, tmp_path_factory):
    options = {"admin_token": ADMIN_TOKEN, "webhook_networks": (ip_network("127.0.0.1"),)}
    with backends.database() as database_url, backends.redis() as redis_url:
        settings = Settings(database_url, redis_url, tmp_path_factory.mktemp("data"), **options)
        prepare(settings)
        with Service(settings) as service:
            yield LocalApi(service)
