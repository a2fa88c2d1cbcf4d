from contextlib import closing

from standardwebhooks.webhooks import Webhook

from tests.app.webhooks.receiver import receiving
from tests.support.api import Api


def test_a_real_worker_settles_and_delivers_while_another_receiver_hangs(start_server, receiver):
    server = start_server(env={"MUS_WEBHOOK_NETWORKS": "127.0.0.1", "MUS_API_PROCESSES": "1"})
    with closing(Api(server.url, server.admin_token)) as api, receiving() as hanging:
        hanging.may_answer.clear()
        cup = api.tournament(2, start=False)
        stuck = api.post(f"{cup.path}/webhooks", {"url": hanging.url})
        hook = api.post(f"{cup.path}/webhooks", {"url": receiver.url, "events": ["match.settled"]})
        api.post(f"{cup.path}/start")
        assert hanging.next().json["type"] == "round.drawn"

        cup.play_out()
        received = receiver.next()
        payload = Webhook(hook["secret"]).verify(received.body, received.headers)
        assert payload["data"]["match"]["games"] == [2, 0]
        assert cup.read()["status"] == "finished"
        log = api.items(f"/webhooks/{stuck['id']}/deliveries", token=api.admin)
        assert [delivery["attempts"] for delivery in log] == [[]] * 4, "the first is still open"
        server.stop()  # While the receivers still hold their ports.
