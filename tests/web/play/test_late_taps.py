"""Taps that arrive after another phone, or the desk, has changed their match."""

import json
import uuid

import pytest

from tests.web.pages import Visitor

CUT = [{"type": "deal"}, {"type": "cut", "seat": 0}]


def each(kind, **fields):
    return [{"type": kind, "seat": seat, **fields} for seat in range(4)]


def sender(phone, match):
    """Gives a function that sends a tap as the pad's script does."""
    form = phone.page.forms["taps-undo"]

    def send(command, **seen):
        fields = {"_csrf": form["_csrf"], "as": form["as"], "command": json.dumps(command), **seen}
        headers = {"Accept": "application/json", "Idempotency-Key": uuid.uuid4().hex}
        return phone.client.post(f"/m/{match}/taps", data=fields, headers=headers).json

    return send


def scribe(app, local, *commands):
    match = local.friendly("scribed")
    seq = local.play(match["id"], *commands)["seq"]
    phone = Visitor(app, match["table_token"]).open(f"/m/{match['id']}/pad")
    return match["id"], sender(phone, match["id"]), seq


@pytest.mark.parametrize(
    ("before", "answers", "meanwhile"),
    [
        ([*CUT, *each("pass") * 2], each("declare", has=False), []),
        ([CUT[0], *each("mus")], each("discard", count=1), each("mus")),
    ],
)
def test_an_answer_noted_on_two_phones_does_not_answer_the_next_question(
    app, local, before, answers, meanwhile
):
    match, send, seq = scribe(app, local, *before)
    local.play(match, answers[0])
    assert "code" not in send(answers[1], seq=seq, deal=1)
    now = local.play(match, *answers[2:], *meanwhile)["seq"]
    assert send(answers[3], seq=seq, deal=1)["code"] == "moved_on"
    assert "code" not in send(answers[3], seq=now, deal=1)


def test_a_declaration_of_juego_is_held_once_pares_is_asked_again(app, local):
    nobody = each("declare", has=False)
    match, send, seq = scribe(app, local, *CUT, *each("pass") * 2, *nobody)
    local.play(match, {"type": "undo"})
    assert send(nobody[3], seq=seq, deal=1)["code"] == "moved_on"


def test_each_phone_undoes_its_own_signal_from_under_the_others(app, local):
    match, send, _ = scribe(app, local, *CUT)
    noted = []
    for signal in each("signal", gesture="wink")[:3]:
        local.service.clock.advance(seconds=1)
        noted.append(send(signal)["at"])
    for at in (noted[0], noted[1]):
        local.service.clock.advance(seconds=1)
        assert "code" not in send({"type": "undo"}, signal=at)
    local.result(match)
    standing = []
    for event in local.items(f"/matches/{match}/events"):
        assert event["type"] != "undone"
        if event["type"] == "signal_made":
            standing.append(event["seat"])
        elif event["type"] == "signal_undone":
            standing.pop()
    assert standing == [2]


def test_a_pad_says_where_its_match_went(app, local):
    cup = local.tournament(2, tables=2)
    [match] = (match["id"] for match in cup.matches())
    local.play(match, {"type": "start", "mode": "tally"})
    pad = f"/t/{cup.id}/tables/1/pad?match={match}"
    phone = Visitor(app, cup.token("table", table=1)).open(pad)
    send = sender(phone, match)
    local.patch(f"/matches/{match}", {"table": 2})
    assert "has moved to table 2" in phone.open(pad).text

    local.post(f"{cup.path}/undraw", {"reason": "A pair was left out", "void": [match]})
    assert "has taken back the match Ane 1 / Bo 1" in phone.open(pad).text
    assert send({"type": "stones", "side": 0, "stones": 2})["code"] == "match_void"
    assert "The match is void" in phone.open(f"/m/{match}/pad").text
