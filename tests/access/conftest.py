import socket

import pytest

from mus.app.ops.settings import LOOPBACK
from tests.support.api import LocalApi
from tests.web.pages import add_pages


@pytest.fixture(scope="module")
def site(backends, tmp_path_factory):
    """The API and the pages in this process, with no worker to wait for or to send anything."""
    options = {
        "webhook_networks": LOOPBACK,
        "metrics_networks": (),
        "address_rate": 0,
        "token_rate": 0,
    }
    with backends.service(tmp_path_factory.mktemp("site"), **options) as service:
        service.clock.tick = 60  # There is no worker, so nothing should wait for one.
        local = LocalApi(service)
        add_pages(local.app)
        yield local


@pytest.fixture(scope="module")
def own_url():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
