from contextlib import ExitStack
from dataclasses import replace
from ipaddress import ip_network

import pytest
from flask import request

from mus.app.access import rates
from mus.app.core.service import Service
from mus.app.ops.setup import prepare
from mus.web.site import register_web
from tests.support.api import LocalApi
from tests.support.clock import MovableClock

KEY = "/api/v1/key"
# From the blocks set aside for documentation. They only ever appear in a header or an environ.
HALL, OTHER, PROXY = "192.0.2.1", "192.0.2.2", "198.51.100.1"


@pytest.fixture
def start(settings):
    """Each call is one more API process on the same Postgres and Redis."""
    with ExitStack() as services:

        def start(**changes):
            changed = replace(settings, **{"token_rate": 3, "address_rate": 5, **changes})
            return LocalApi(services.enter_context(Service(changed, MovableClock())))

        yield start


def ask(local, path=KEY, address=HALL, token=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    client = local.app.test_client(use_cookies=False)
    return client.get(path, headers=headers, environ_base={"REMOTE_ADDR": address}, buffered=True)


def admitted(local, times=8, **options):
    return sum(ask(local, **options).status_code != 429 for _ in range(times))


def test_a_refusal_does_not_last_longer_when_the_clock_is_set_back(start):
    local = start()
    assert admitted(local) == 5
    local.service.redis.connection.flushdb()  # The minute is over.
    local.service.clock.advance(minutes=1)
    local.service.clock.set_back(hours=1)

    assert admitted(local, times=1) == 1


def test_past_the_limit_the_answer_says_how_long_to_wait(start):
    local = start()
    assert admitted(local) == 5
    refused = ask(local)
    assert (refused.status_code, refused.json["code"]) == (429, "too_many_requests")
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    assert admitted(local, address=OTHER) == 5


def test_each_token_in_a_hall_has_a_limit_of_its_own(start):
    local = start()
    first, second = (pair["token"] for pair in local.tournament(2).pairs)
    assert [admitted(local, token=token) for token in (None, first, second)] == [5, 3, 3]
    assert admitted(local, token=first, address=OTHER) == 0


def test_a_viewers_link_is_counted_for_each_address(start):
    local = start()
    path = f"{KEY}?token={local.tournament(2).token('viewer')}"
    assert [admitted(local, path=path, address=each) for each in (HALL, OTHER)] == [5, 5]


def test_the_admin_is_spared_whether_set_or_stored(start, settings):
    stored = prepare(replace(settings, admin_token=None)).admin_token
    assert admitted(start(), token=settings.admin_token) == 8
    assert admitted(start(admin_token=None), token=stored) == 8


def test_invented_tokens_get_no_limit_of_their_own(start):
    local = start()
    invented = [f"g{number:011}_{'a' * 32}" for number in range(8)]
    assert sum(admitted(local, 1, token=token) for token in invented) == 5
    assert len(local.service.redis.connection.keys("mus:rate*")) == 1


def test_processes_share_one_count(start):
    assert admitted(start(), 3) + admitted(start()) == 5


def test_pages_are_counted_by_the_token_in_their_cookie(start):
    local = start()
    register_web(local.app)
    cup = local.tournament(2)
    assert admitted(local, path="/keys") == 5
    assert "Retry-After" in ask(local, "/keys").headers
    assert admitted(local, path="/keys", Cookie=f"mus_keys={cup.id}:{cup.organiser}") == 3


def test_unknown_addresses_are_counted_and_probes_are_not(start):
    local = start()
    assert (admitted(local, path="/nothing"), admitted(local, path="/healthz")) == (5, 8)


def test_a_download_counts_as_many_requests(start):
    local = start(address_rate=2 * rates.HEAVY_COST)
    assert admitted(local, 4, path=f"/api/v1{local.tournament(2).path}/export/") == 2


def test_an_ipv6_subscriber_is_one_address(start):
    local = start()
    assert sum(admitted(local, 1, address=f"2001:db8::{n}") for n in range(1, 9)) == 5
    assert admitted(local, address="2001:db8:0:1::1") == 5


def test_few_requests_go_to_redis(start, monkeypatch):
    local, trips = start(address_rate=10_000), []
    monkeypatch.setattr(local.service.rates, "_count", lambda *_: trips.append(1))
    assert (admitted(local, 40), len(trips)) == (40, 2)


def test_without_redis_or_with_the_limit_off_all_are_let_through(start, tmp_path):
    assert admitted(start(redis_url=f"unix://{tmp_path}/nothing")) == 8
    assert admitted(start(address_rate=0)) == 8


def test_only_a_trusted_proxy_is_believed_about_its_caller(start):
    local = start(trusted_proxies=(ip_network(PROXY),))
    by_proxy = [admitted(local, address=PROXY, X_Forwarded_For=each) for each in (HALL, OTHER)]
    assert by_proxy == [5, 5]
    assert admitted(local, address=PROXY, X_Forwarded_For=f"192.0.2.9, {HALL}") == 0
    assert admitted(local, address=HALL, X_Forwarded_For="192.0.2.9") == 0


@pytest.mark.parametrize(("address", "scheme"), [(PROXY, "https"), (HALL, "http")])
def test_only_a_trusted_proxy_is_believed_about_the_scheme(start, address, scheme):
    local = start(trusted_proxies=(ip_network(PROXY),))
    client = local.app.test_client()
    with client:
        client.get(
            KEY, headers={"X-Forwarded-Proto": "https"}, environ_base={"REMOTE_ADDR": address}
        )
        assert request.scheme == scheme
