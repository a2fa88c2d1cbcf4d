from pathlib import Path

import msgspec
import pytest
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from mus.app.projections import rebuild
from mus.audit.signing import Receipt, is_signed
from tests.support.api import WORKED_DEAL, WORKED_HANDS

TALLY = {"type": "start", "mode": "tally"}
WIN = {"type": "win_game", "side": 0}


def told(receiver):
    return [(message.json["type"], message.json["data"]) for message in receiver.taken()]


def types(messages):
    return [kind for kind, _ in messages]


def test_a_tournament_is_told_from_draw_to_ranking_and_the_library_verifies_it(
    local, receiver, send
):
    cup = local.tournament(2, start=False, tables=1)
    secret = local.post(f"{cup.path}/webhooks", {"url": receiver.url}, token=cup.organiser)[
        "secret"
    ]
    local.post(f"{cup.path}/start")
    match = cup.matches()[0]["id"]
    for command in (TALLY, {"type": "stones", "side": 1, "stones": 7}, WIN, WIN):
        local.play(match, command)
    send()

    received = receiver.taken()
    payloads = [Webhook(secret).verify(each.body, each.headers) for each in received]
    assert [payload["type"] for payload in payloads] == [
        "round.drawn", "score.changed", "game.won", "score.changed", "game.won", "score.changed",
        "match.settled", "tournament.finished",
    ]  # fmt: skip
    drawn, scored, won, *_, settled, finished = (payload["data"] for payload in payloads)
    assert [(m["id"], m["names"], m["table"]) for m in drawn["matches"]] == [
        (match, ["Pair 1", "Pair 2"], 1)
    ]
    assert (scored["match"]["stones"], scored["tournament"]["name"]) == ([0, 7], "Cup")
    assert won["game"] == {"winner": 0, "stones": [40, 7]}
    assert (settled["match"]["status"], settled["match"]["games"]) == ("settled", [2, 0])
    assert [settled["match"][key] for key in ("score", "total_games", "vaca_games")] == [[2, 0]] * 3
    assert [row["name"] for row in finished["ranking"]] == ["Pair 1", "Pair 2"]

    receipt = msgspec.convert(settled["receipt"], Receipt)
    assert settled["receipt"] == local.get(f"/matches/{match}")["receipt"]
    assert is_signed(local.service.keys.signer.public_key, receipt.message(), receipt.signature)
    assert len({each.headers["webhook-id"] for each in received}) == len(received)
    with pytest.raises(WebhookVerificationError):
        Webhook(secret).verify(received[1].body, received[0].headers)


def test_a_correction_is_told_with_both_results_and_what_it_voids(local, receiver, send):
    cup = local.tournament(3)
    events = ["result.corrected", "match.voided", "match.settled"]
    local.post(f"{cup.path}/webhooks", {"url": receiver.url, "events": events})
    match = cup.matches()[0]["id"]
    local.result(match, (2, 0))
    (final,) = cup.matches(status="scheduled")
    local.result(match, (1, 2), reason="Sides swapped")
    send()
    messages = told(receiver)
    assert types(messages) == ["match.settled", "result.corrected", "match.voided", "match.settled"]
    first, corrected, voided, second = (data for _, data in messages)
    assert (corrected["previous"]["games"], corrected["match"]["games"]) == ([2, 0], [1, 2])
    assert voided["match"]["id"] == final["id"]
    assert (first["match"]["winner"], second["match"]["winner"]) == (0, 1)


def test_a_bare_result_over_a_tally_is_told_without_the_stones_it_overtook(local, receiver, send):
    match = local.friendly("tally")["id"]
    local.post(f"/matches/{match}/webhooks", {"url": receiver.url, "events": ["match.settled"]})
    local.play(match, {"type": "stones", "side": 0, "stones": 17})
    answered = local.result(match, (0, 2))
    send()
    ((_, settled),) = told(receiver)
    assert answered["stones"] == settled["match"]["stones"] == [0, 0]


def test_a_friendly_is_told_too_but_not_what_came_before_its_webhook(local, receiver, send):
    match = local.friendly("tally")["id"]
    local.play(match, WIN)
    local.post(f"/matches/{match}/webhooks", {"url": receiver.url})
    local.play(match, WIN)
    local.work()
    local.result(match, (2, 1), reason="One more game")
    send()
    messages = told(receiver)
    assert types(messages) == [
        "game.won", "score.changed", "match.settled",
        "score.changed", "result.corrected", "match.settled",
    ]  # fmt: skip
    assert messages[0][1]["match"]["names"] == ["Ane / Bo", "Ada / Cleo"]


def test_neither_cards_nor_names_are_stored_and_no_card_is_sent(local, receiver, send):
    match = local.friendly("scribed", players=["Iñaki", "Begoña", "Maite", "Koldo"])["id"]
    local.post(f"/matches/{match}/webhooks", {"url": receiver.url})
    local.play(match, *WORKED_DEAL[:4])
    send()
    (message,) = receiver.taken()
    assert message.json["data"]["match"]["stones"] == [1, 0]
    assert "Maite" in message.body.decode()
    cards = [*(card for hand in WORKED_HANDS for card in hand), "Re", "3c", "7b", "hand"]
    assert not [card for card in cards if f'"{card}' in message.body.decode()]
    ((stored,),) = local.service.database.rows("SELECT deliveries::text FROM deliveries")
    assert "stones" in stored and "Maite" not in stored


def test_a_signal_is_no_news(local, receiver, send):
    match = local.friendly("dealt")["id"]
    seat = local.claim_seats(match)[0]
    hook = local.post(f"/matches/{match}/webhooks", {"url": receiver.url})
    gesture = next(iter(local.get(f"/matches/{match}")["gestures"]))
    local.play(match, {"type": "signal", "gesture": gesture}, token=seat)
    send()
    assert local.items(f"/webhooks/{hook['id']}/deliveries", token=local.admin) == []


def test_neither_a_rebuild_nor_work_done_twice_sends_anything_again(local, receiver, send):
    cup = local.tournament(2)
    local.post(f"{cup.path}/webhooks", {"url": receiver.url})
    cup.play_out()
    send()
    assert receiver.taken()
    assert list(rebuild.rebuild_read_models(local.service))
    send()
    local.service.database.run("UPDATE streams SET checkpoint = 0, pending_since = now()")
    send()
    assert receiver.taken() == []


def test_the_receiver_in_the_docs_takes_a_message_once(local, receiver, send, monkeypatch, capsys):
    match = local.friendly()["id"]
    body = {"url": receiver.url, "events": ["match.settled"]}
    monkeypatch.setenv("WEBHOOK_SECRET", local.post(f"/matches/{match}/webhooks", body)["secret"])
    local.result(match)
    send()
    (message,) = receiver.taken()
    page = Path(__file__).parents[3].joinpath("docs/webhooks.md").read_text(encoding="utf-8")
    exec(page.partition("```python")[2].partition("```")[0], recipe := {})
    client = recipe["app"].test_client()
    bodies = (b"{}", message.body, message.body)
    replies = [client.post("/mus", data=body, headers=message.headers) for body in bodies]
    assert [reply.status_code for reply in replies] == [400, 204, 204]
    assert capsys.readouterr().out == "['Ane / Bo', 'Ada / Cleo'] [2, 0]\n"


def test_an_erased_name_is_gone_from_a_redelivery(local, receiver, send):
    cup = local.tournament(1, start=False)
    player = cup.enter("Maite", "Koldo")["players"][0]["id"]
    hook = local.post(f"{cup.path}/webhooks", {"url": receiver.url})
    local.post(f"{cup.path}/start")
    send()
    (first,) = receiver.taken()
    local.post(f"{cup.path}/players/{player}/erase")
    local.post(f"/webhooks/{hook['id']}/deliveries/{first.headers['webhook-id']}/redeliver")
    send()
    (again,) = receiver.taken()
    assert b"Maite" in first.body
    assert b"Koldo" in again.body and b"Maite" not in again.body
