"""A `local` that a module's tests share, which spares each a database and an application."""

from ipaddress import ip_network

import pytest

from tests.support.api import LocalApi


@pytest.fixture(scope="module")
def local(backends, tmp_path_factory):
    options = {"webhook_networks": (ip_network("127.0.0.1"),)}
    with backends.service(tmp_path_factory.mktemp("data"), **options) as service:
        yield LocalApi(service)
