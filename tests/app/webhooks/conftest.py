import pytest

from mus.app.webhooks.dispatcher import Dispatcher
from tests.app.webhooks.receiver import receiving
from tests.support.sharing import local

__all__ = ["local"]


@pytest.fixture
def receiver(local):
    """Its webhooks go with it, so that no later test sends to a port that it has given up."""
    with receiving() as running:
        yield running
    local.service.database.run("TRUNCATE webhooks, deliveries")


@pytest.fixture
def send(local):
    """Do what a worker would, until nothing is due."""
    dispatcher = Dispatcher(local.service)

    def send():
        local.work()
        for thread in dispatcher.send_due():
            thread.join()

    return send
