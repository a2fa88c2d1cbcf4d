"""Where psycopg, redis-py and Celery, left to themselves, do other than the service needs."""

import ssl
from contextlib import ExitStack, closing, suppress

import psycopg
import pytest

from mus.app.core.service import Service
from mus.app.projections.wakeups import broker_url, new_celery
from mus.rules.refusal import Unavailable
from mus.store import pool
from mus.store.database import Database
from mus.store.redis_client import RedisClient
from tests.support.api import LocalApi
from tests.support.servers import database_name


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


def cut_off(backends, url):
    backends.execute(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
        f" WHERE datname = '{database_name(url)}'"
    )


def take_all(database, stack):
    for _ in range(pool.POOL_SIZE):
        stack.enter_context(database.connection())


def test_a_pool_full_of_dead_connections_fails_no_request(backends, database, database_url):
    with ExitStack() as stack:
        take_all(database, stack)
    cut_off(backends, database_url)
    assert database.row("SELECT 1") == (1,)


def test_a_busy_pool_is_not_reported_as_a_dead_database(database_url):
    with closing(Database(database_url, patience_seconds=0.01)) as database, ExitStack() as stack:
        take_all(database, stack)
        with pytest.raises(Unavailable) as refused:
            database.row("SELECT 1")
    assert refused.value.code == "busy"


def test_a_transaction_that_was_lost_never_passes_for_committed(backends, database, database_url):
    with pytest.raises(Unavailable), database.transaction():
        cut_off(backends, database_url)
        with suppress(Unavailable):
            database.run("SELECT 1")
    with pytest.raises(Unavailable), database.transaction(), suppress(psycopg.DataError):
        database.run("SELECT 1 / 0")


def test_the_databases_own_default_isolation_is_overridden(backends, database_url):
    setting = "default_transaction_isolation = 'repeatable read'"
    backends.execute(f"ALTER DATABASE {database_name(database_url)} SET {setting}")
    with closing(Database(database_url)) as database:
        assert database.row("SHOW transaction_isolation") == ("read committed",)


def test_a_standby_is_answered_for_like_a_database_that_is_away(backends, settings):
    name = database_name(settings.database_url)
    backends.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with Service(settings) as service:
        local = LocalApi(service)
        reply = local.send("POST", "/tournaments", {"name": "Cup"}, token=local.admin)
    assert reply.problem == (503, "database_away")


def test_after_one_failure_no_request_waits_for_redis(tmp_path):
    tried = []
    with closing(RedisClient(f"unix://{tmp_path}/nothing")) as redis:
        assert not redis.answers()
        redis.attempt(lambda: tried.append("again"))
    assert not tried


@pytest.mark.parametrize(
    ("given", "for_celery"),
    [
        ("redis://:pw@redis", "redis://:pw@redis/0"),
        ("redis://redis:6380?db=3&socket_keepalive=yes", "redis://redis:6380/3"),
        ("unix:///run/redis.sock?db=3", "redis+socket:///run/redis.sock?virtual_host=3"),
    ],
)
def test_celery_is_led_to_the_same_database_as_redis_py(given, for_celery):
    assert broker_url(given) == for_celery


def test_celery_checks_the_certificate_of_a_redis_behind_tls():
    with new_celery("rediss://redis/1") as celery, celery.connection_for_write() as unopened:
        assert unopened.ssl["ssl_cert_reqs"] == ssl.CERT_REQUIRED


def test_another_programs_broker_is_left_alone(monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "memory://other")
    with new_celery("redis://own") as celery, celery.connection_for_write() as unopened:
        assert unopened.hostname == "own"
