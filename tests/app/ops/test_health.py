"""A full disk and a silent Postgres. `make chaos` has the real ones."""

import fcntl
import os
import shutil
import signal
from contextlib import closing
from dataclasses import replace

import pytest

from mus.api import factory
from mus.app.core.service import Service
from mus.app.ops import health
from mus.rules.refusal import Unavailable
from mus.store import disk
from mus.store.database import Database, Lock
from mus.store.deadlines import answered_within
from tests.support.api import LocalApi
from tests.support.servers import call_mus
from tests.web.pages import Visitor, with_pages

NO_ROOM = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN RAISE disk_full; END';
    CREATE TRIGGER no_room BEFORE INSERT ON events EXECUTE FUNCTION no_room()
"""


def readiness(local):
    return local.transport("GET", "/readyz", None, {}).problem


def test_a_disk_that_only_postgres_can_see_is_named_once_a_write_fails(local, settings):
    local.service.database.run(NO_ROOM)

    refused = local.send("POST", "/tournaments", {"name": "Cup"}, token=local.admin)

    assert refused.problem == readiness(local) == (503, "disk_full")
    urls = {"MUS_DATABASE_URL": settings.database_url, "MUS_REDIS_URL": settings.redis_url}
    local.service.redis.note_worker()
    status = call_mus("status", "--data", settings.data, **urls)
    assert (status.exit_code, "Disk      FULL" in status.output) == (1, True)


def test_the_desk_is_warned_before_the_disk_is_full(settings, monkeypatch):
    def leave(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=free))

    usage = shutil.disk_usage(settings.data)
    with Service(replace(settings, own_postgres=True)) as service:
        local = LocalApi(service)
        cup = local.tournament(2)
        desk = Visitor(with_pages(service), cup.organiser)

        leave(disk.LOW_BYTES)
        assert "disk" not in desk.open(f"/t/{cup.id}/desk").text
        leave(123_000_000)
        assert "Only 123 MB is left" in desk.open(f"/t/{cup.id}/desk").text
        assert "MB is left" not in desk.open(f"/t/{cup.id}").text
        assert readiness(local) == (503, "not_ready"), "only the worker is missing"
        leave(0)
        assert "disk is full" in desk.open(f"/t/{cup.id}/desk").text
        assert readiness(local) == (503, "disk_full")


def test_a_frozen_connection_is_given_up_and_the_next_request_is_served(database_url):
    with closing(Database(database_url)) as database:
        with pytest.raises(Unavailable, match="not answering"), database.transaction():
            [(backend,)] = database.rows("SELECT pg_backend_pid()")
            os.kill(backend, signal.SIGSTOP)
            try:
                with answered_within(0.05):
                    database.row("SELECT 1")
            finally:
                os.kill(backend, signal.SIGCONT)
        assert database.row("SELECT pg_backend_pid()") != (backend,)


def test_after_one_missed_deadline_a_request_waits_for_no_other(service):
    with answered_within(0.05):
        with pytest.raises(Unavailable):
            service.database.run("SELECT pg_sleep(5)")
        with pytest.raises(Unavailable) as refused:
            service.database.run("SELECT 1")
    assert "earlier statement" in str(refused.value.__cause__)


def test_requests_and_readiness_have_deadlines(local, settings, monkeypatch):
    cup = local.tournament(2, start=False)
    with closing(Database(settings.database_url)) as other, other.transaction():
        other.lock(Lock.WRITING, cup.id)
        other.run("LOCK streams")
        with monkeypatch.context() as patch:
            patch.setattr(health, "PATIENCE_SECONDS", 0.2)
            patch.setattr(factory, "DEADLINE_SECONDS", 0.2)

            started = local.send("POST", f"{cup.path}/start", token=local.admin, key="once")
            ready = local.transport("GET", "/readyz", None, {})

    assert started.problem == (503, "database_away")
    assert "Postgres" in ready.json["detail"]
    assert local.post(f"{cup.path}/start", key="once")["status"] == "running"


def test_on_macos_a_file_is_flushed_through_the_drives_cache(monkeypatch):
    calls = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda *call: calls.append(call))

    disk.flush(7)

    assert calls == [(7, 51)]
