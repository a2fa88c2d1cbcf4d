import socket

import pytest

from mus.app.core.service import Service
from mus.app.ops.settings import LOOPBACK, Settings
from mus.app.ops.setup import prepare
from mus.app.projections import freshness
from mus.web.site import register_web
from tests.support.api import LocalApi
from tests.support.servers import ADMIN_TOKEN


@pytest.fixture(scope="module")
def site(backends, tmp_path_factory):
    """The API and the pages in this process, with no worker to wait for or to send anything."""
    with (
        backends.database() as database_url,
        backends.redis() as redis_url,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(freshness, "PATIENCE_SECONDS", 0)
        settings = Settings(
            database_url,
            redis_url,
            tmp_path_factory.mktemp("site"),
            admin_token=ADMIN_TOKEN,
            webhook_networks=LOOPBACK,
            metrics_networks=(),
        )
        prepare(settings)
        with Service(settings) as service:
            local = LocalApi(service)
            register_web(local.app)
            yield local


@pytest.fixture(scope="module")
def own_url():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
