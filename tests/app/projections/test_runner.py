from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
import redis
from celery.contrib.testing.worker import start_worker

from mus.app.core.service import Service
from mus.app.ops import health
from mus.app.projections import runner
from mus.app.projections.rebuild import rebuild_read_models
from mus.app.projections.wakeups import QUEUE, WORK_THROUGH, Waker
from mus.cli.launcher.processes import wait_until
from mus.workers import celery_app
from tests.support.api import WORKED_DEAL, LocalApi
from tests.support.tampering import as_superuser, read_models


def settlements(cup):
    return [event["match"] for event in cup.events() if event["type"] == "fixture_settled"]


@pytest.fixture
def beside_the_worker(server):
    """An API in this process, on the real server's Postgres, Redis and worker."""
    with Service(replace(server.settings, admin_token=server.admin_token)) as service:
        yield LocalApi(service)


def test_a_task_delivered_many_times_settles_once(api, beside_the_worker):
    cup = api.tournament(2)
    match = cup.matches()[0]["id"]
    api.result(match)
    service = beside_the_worker.service
    for _ in range(5):
        service.waker.send(WORK_THROUGH, cup.id)
    assert wait_until(lambda: service.redis.connection.llen(QUEUE) == 0, 60)
    assert settlements(cup) == [match]


def test_a_lost_wake_up_is_swept_up(api, beside_the_worker, monkeypatch):
    monkeypatch.setattr(Waker, "send", lambda *_: None)
    cup = api.tournament(2)
    beside_the_worker.result(cup.matches()[0]["id"])
    assert wait_until(lambda: api.get(f"{cup.path}/standings")["final"], 60)


def test_a_wake_up_alone_gets_a_series_settled(local, service, monkeypatch):
    """The real worker's sweep would hide a broken broker, so this one has no chores."""
    monkeypatch.setattr(celery_app, "standing_chores", lambda _: [])
    with (
        closing(celery_app.create_worker(service)) as celery,
        start_worker(celery, pool="solo", perform_ping_check=False),
    ):
        match = local.friendly()["id"]
        local.result(match)
        assert wait_until(lambda: local.get(f"/matches/{match}")["status"] == "settled", 60)


def test_several_workers_at_once_settle_each_revision_once(local, service, settings):
    cup = local.tournament(6, stages=[{"format": "round_robin"}])
    matches = [match["id"] for match in cup.matches()]
    for match in matches:
        local.result(match)
    with Service(settings) as other, ThreadPoolExecutor(4) as pool:
        list(pool.map(runner.sweep, [service, other] * 2))
    assert sorted(settlements(cup)) == sorted(matches)
    local.result(matches[0], [2, 1], reason="one game forgotten")
    assert settlements(cup).count(matches[0]) == 2


def test_working_through_everything_again_changes_nothing(local, service):
    cup = local.tournament(5).play_out()
    before = cup.events(), read_models(service)
    service.database.run("UPDATE streams SET checkpoint = 0, pending_since = now()")
    assert (cup.events(), read_models(service)) == before


def test_a_flushed_redis_loses_nothing(local, settings):
    cup = local.tournament(4).play_out()
    standings = cup.read("/standings")
    with redis.Redis.from_url(settings.redis_url) as client:
        client.flushdb()
    assert local.get(f"{cup.path}/standings") == standings


def test_reading_standings_computes_nothing(local, service, monkeypatch):
    cup = local.tournament(4).play_out()
    monkeypatch.delattr(service, "tournaments")
    assert local.get(f"{cup.path}/standings")["final"]


def test_fresh_gives_up_when_no_worker_comes(local, clock):
    clock.tick = 1
    cup = local.tournament(2)
    assert local.send("GET", cup.path, fresh="true").problem == (503, "workers_behind")


def test_a_stream_that_cannot_be_folded_is_parked_and_blocks_no_other(local, service, settings):
    cup = local.tournament(4, stages=[{"format": "round_robin"}])
    bad, good = (match["id"] for match in cup.matches()[:2])
    local.result(bad)
    local.result(good)
    as_superuser(service, "UPDATE events SET actor = actor || '!' WHERE stream = %s", [bad])
    local.work()
    assert health.status(service).parked == {bad: f"event 1 of {bad} does not match its hash"}
    assert local.get(f"/matches/{good}")["status"] == "settled"
    assert local.send("GET", cup.path, fresh="true").problem == (503, "stream_parked")

    as_superuser(service, "UPDATE events SET actor = rtrim(actor, '!')")
    assert not any(result.fault for result in rebuild_read_models(service))
    assert local.fresh(f"/matches/{bad}")["status"] == "settled"


def test_a_rebuild_makes_the_same_read_models_and_appends_nothing(local, service):
    cup = local.tournament(5, stages=[{"format": "double_elimination"}])
    local.play(cup.matches()[0]["id"], {"type": "start", "mode": "scribed"}, *WORKED_DEAL)
    cup.play_out()
    before = read_models(service), service.database.rows("SELECT count(*) FROM events")
    service.database.run("UPDATE documents SET body = 'spoilt'; DELETE FROM match_states")
    assert not any(result.fault for result in rebuild_read_models(service))
    assert (read_models(service), service.database.rows("SELECT count(*) FROM events")) == before


@pytest.mark.parametrize(
    "stage",
    [
        {"format": "single_elimination", "third_place": True},
        {"format": "double_elimination"},
        {"format": "round_robin", "groups": 2},
        {"format": "swiss", "rounds": 3},
        {"format": "ceros", "lives": 2},
    ],
    ids=lambda stage: stage["format"],
)
def test_every_format_ends_the_same_after_a_rebuild(local, service, stage):
    cup = local.tournament(7, stages=[stage], draw="random", tables=2)
    first, second = cup.matches()[:2]
    local.result(first["id"])
    local.result(second["id"], None, absent=[1])
    local.work()
    local.result(first["id"], [1, 2], reason="the wrong way round")
    local.post(f"{cup.path}/pairs/{second['pairs'][0]}/withdraw")
    before = cup.play_out().read("/standings"), cup.read("/bracket")
    assert len(before[0]["final"]) == 7
    service.database.run("DELETE FROM documents")
    list(rebuild_read_models(service))
    assert (cup.read("/standings"), cup.read("/bracket")) == before


def test_mus_rebuild_runs_beside_a_live_server(api, server):
    cup = api.tournament(3).play_out()
    standings = cup.read("/standings")
    done = server.mus("rebuild")
    assert (done.returncode, "Rebuilt" in done.stdout) == (0, True), done.stderr
    assert cup.read("/standings") == standings
