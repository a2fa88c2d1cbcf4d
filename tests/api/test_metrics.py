from contextlib import ExitStack
from dataclasses import replace

from prometheus_client.parser import text_string_to_metric_families

from mus.app.core.service import Service
from mus.app.ops.settings import LOOPBACK
from mus.cli.launcher.processes import wait_until
from tests.support.api import LocalApi
from tests.support.servers import PATIENCE
from tests.support.streams import http_stream


def measure(api, name, **labels):
    """The sum of the samples with those labels, or None if there is none."""
    reply = api.transport("GET", "/metrics", None, {"Connection": "close"})
    assert reply.status == 200
    families = text_string_to_metric_families(reply.data.decode())
    samples = [each for family in families for each in family.samples if each.name == name]
    values = [each.value for each in samples if labels.items() <= each.labels.items()]
    return sum(values) if values else None


def test_requests_and_streams_are_counted_across_the_processes(api, server):
    match, route = api.friendly()["id"], "/api/v1/matches/<match>/stream"
    assert wait_until(lambda: measure(api, "mus_open_streams") == 0, PATIENCE)
    before = measure(api, "mus_requests_total", route=route, status="200") or 0
    with ExitStack() as streams:
        for _ in range(20):
            streams.enter_context(http_stream(server.url, f"/matches/{match}/stream"))
        for _ in range(5):  # Whichever process is asked.
            assert measure(api, "mus_requests_total", route=route, status="200") == before + 20
            assert measure(api, "mus_open_streams") == 20

    def are_seen_to_be_gone():
        api.play(match, {"type": "rule", "award": "note", "reason": "A write finds them gone"})
        return measure(api, "mus_open_streams") == 0

    assert wait_until(are_seen_to_be_gone, PATIENCE)


def test_the_backlog_shows_until_a_worker_has_been(local, service):
    local.friendly()
    service.streams.park(local.friendly()["id"], "damaged")
    assert measure(local, "mus_worker_lag_seconds") > 0
    assert (measure(local, "mus_pending_streams"), measure(local, "mus_parked_streams")) == (1, 1)
    assert measure(local, "mus_up", part="worker") == 0
    local.work()
    assert measure(local, "mus_worker_lag_seconds") == 0


def test_unsent_webhook_messages_show(settings):
    with Service(replace(settings, webhook_networks=LOOPBACK)) as service:
        local = LocalApi(service)  # No worker, so nothing is sent.
        hook = local.post(f"/matches/{local.friendly()['id']}/webhooks", {"url": "http://[::1]/"})
        assert measure(local, "mus_outbox_messages") == 0
        local.post(f"/webhooks/{hook['id']}/ping")
        assert measure(local, "mus_outbox_messages") == 1


def test_metrics_still_answer_without_postgres(settings, tmp_path):
    with Service(replace(settings, database_url=f"host={tmp_path}")) as service:
        local = LocalApi(service)
        assert measure(local, "mus_up", part="postgres") == 0
        assert measure(local, "mus_parked_streams") is None


def test_a_caller_from_behind_a_local_proxy_needs_the_admins_token(local):
    stranger = {"X-Forwarded-For": "192.0.2.1"}
    assert local.transport("GET", "/metrics", None, stranger).status == 401
    as_admin = stranger | {"Authorization": f"Bearer {local.admin}"}
    assert local.transport("GET", "/metrics", None, as_admin).status == 200
