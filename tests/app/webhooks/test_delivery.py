from datetime import datetime

import pytest

from mus.app.webhooks import dispatcher
from mus.app.webhooks.dispatcher import Dispatcher


@pytest.fixture
def hook(local, receiver):
    created = local.post(f"/matches/{local.friendly()['id']}/webhooks", {"url": receiver.url})
    return f"/webhooks/{created['id']}"


def log_of(api, hook, **options):
    return api.items(f"{hook}/deliveries", token=api.admin, **options)


def let_time_pass(local):
    local.service.database.run("UPDATE deliveries SET due_at = now() WHERE due_at IS NOT NULL")
    local.service.database.run("UPDATE webhooks SET rests_until = now(), leased_until = now()")


def test_a_clock_that_is_set_back_holds_up_no_new_message(local, hook, send):
    local.post(f"{hook}/ping")
    send()
    local.service.database.run(
        "UPDATE webhooks SET rests_until = rests_until + '1h', leased_until = leased_until + '1h'"
    )

    local.post(f"{hook}/ping")
    send()

    assert [each["status"] for each in log_of(local, hook)] == ["delivered", "delivered"]


def test_a_failure_is_retried_ever_later_under_one_id_then_given_up(local, receiver, hook, send):
    receiver.status = 500
    local.post(f"{hook}/ping")
    for wait in dispatcher.RETRY_SECONDS:
        send()
        (delivery,) = log_of(local, hook)
        tried, due = map(
            datetime.fromisoformat, (delivery["attempts"][-1]["at"], delivery["due_at"])
        )
        assert 0.9 * wait <= (due - tried).total_seconds() < 1.1 * wait + 30
        let_time_pass(local)
    send()
    (delivery,) = log_of(local, hook)
    assert (delivery["status"], delivery["due_at"]) == ("failed", None)
    assert [attempt["status"] for attempt in delivery["attempts"]] == [500] * 10

    receiver.status = 200
    local.post(f"{hook}/deliveries/{delivery['id']}/redeliver")
    send()
    assert log_of(local, hook)[0]["status"] == "delivered"
    assert [each.headers["webhook-id"] for each in receiver.taken()] == [delivery["id"]] * 11
    assert local.get(hook, token=local.admin)["failures"] == 0


def test_a_receiver_that_asks_for_a_pause_gets_nothing_meanwhile(local, receiver, hook, send):
    receiver.status, receiver.headers = 429, {"Retry-After": "600"}
    for _ in range(3):
        local.post(f"{hook}/ping")
    send()
    send()
    assert len(receiver.taken()) == 1
    receiver.status = 200
    let_time_pass(local)
    send()
    sent = [each.headers["webhook-id"] for each in receiver.taken()]
    assert sent == [delivery["id"] for delivery in reversed(log_of(local, hook))]


def test_a_receiver_that_is_gone_is_left_alone_until_it_takes_a_ping(local, receiver, hook, send):
    receiver.status = 410
    local.post(f"{hook}/ping")
    local.post(f"{hook}/ping")
    send()
    assert local.get(hook, token=local.admin)["status"] == "gone"
    assert [delivery["status"] for delivery in log_of(local, hook)] == ["failed"] * 2
    receiver.status = 200
    local.post(f"{hook}/ping")
    send()
    assert local.get(hook, token=local.admin)["status"] == "active"


def test_one_worker_at_a_time_serves_a_receiver_and_another_takes_over(local, receiver, hook, send):
    local.post(f"{hook}/ping")
    assert local.service.webhooks.lease_due(1, dispatcher.LEASE_SECONDS)  # By one that then dies.
    send()
    assert receiver.taken() == []
    let_time_pass(local)
    send()
    assert len(receiver.taken()) == 1


def test_a_removed_webhook_is_sent_nothing_more(local, receiver, hook, send):
    local.post(f"{hook}/ping")
    assert local.ok("DELETE", hook)["secret"] is None
    send()
    assert receiver.taken() == []
    assert local.send("POST", f"{hook}/ping", token=local.admin).problem == (409, "webhook_removed")


def test_old_messages_are_given_up_and_later_forgotten(local, hook):
    for days in (31, 4, 0):
        query = "UPDATE deliveries SET queued = now() - make_interval(days => %s) WHERE id = %s"
        local.service.database.run(query, (days, local.post(f"{hook}/ping")["id"]))
    Dispatcher(local.service).tidy()
    page = local.get(f"{hook}/deliveries", token=local.admin, limit=1)
    rest = local.get(f"{hook}/deliveries", token=local.admin, cursor=page["next"])
    assert [each["status"] for each in page["items"] + rest["items"]] == ["pending", "failed"]


def test_webhooks_are_their_own_organiser_s_and_limited_in_number(local, receiver):
    cup, other = local.tournament(2), local.tournament(0, start=False)
    path, body = f"{cup.path}/webhooks", {"url": receiver.url}
    made = local.post(path, body, token=cup.organiser, key="once")
    assert local.post(path, body, token=cup.organiser, key="once") == made
    assert local.items(path, token=cup.organiser) == [made]
    for token, status in ((None, 401), (other.organiser, 403), (cup.token("viewer"), 403)):
        assert local.send("POST", path, body, token=token).status == status
        for address in (path, f"/webhooks/{made['id']}", f"/webhooks/{made['id']}/deliveries"):
            assert local.send("GET", address, token=token).status == status
    for _ in range(9):
        local.post(path, body)
    assert local.send("POST", path, body, token=local.admin).problem == (409, "too_many_webhooks")


def test_a_url_outside_the_allowed_networks_is_refused(local):
    """No courier runs here, so nothing could be sent to it."""
    path = f"/matches/{local.friendly()['id']}/webhooks"
    refused = local.send("POST", path, {"url": "http://192.168.1.20/"}, token=local.admin)
    assert refused.problem == (422, "private_address")
