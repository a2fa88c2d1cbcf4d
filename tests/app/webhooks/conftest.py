from dataclasses import replace
from ipaddress import ip_network

import pytest

from mus.app.webhooks.courier import Courier
from tests.app.webhooks.receiver import receiving


@pytest.fixture
def settings(settings):
    return replace(settings, webhook_networks=(ip_network("127.0.0.1"),))


@pytest.fixture
def receiver():
    with receiving() as running:
        yield running


@pytest.fixture
def send(local):
    """Do what a worker would, until nothing is due."""
    courier = Courier(local.service)

    def send():
        local.work()
        for thread in courier.send_due():
            thread.join()

    return send
