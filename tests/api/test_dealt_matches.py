"""No role sees another's live cards, and a hidden event shows through nothing."""

import re

import pytest

CARD = re.compile(rb'"[1-7SCR][oceb]"|\b[1-7SCR][oceb] [1-7SCR][oceb]\b')
PARTS = ("", "/events", "/audit", "/record", "/export")


@pytest.fixture
def table(api):
    match = api.friendly("dealt")
    return match["id"], match["table_token"], api.claim_seats(match["id"])


def test_each_seat_sees_its_own_four_cards_and_nobody_else_sees_any(api, table):
    match, table_token, seats = table
    hands = [api.get(f"/matches/{match}", token=seat)["hand"] for seat in seats]
    assert len({card for hand in hands for card in hand}) == 16
    for part in PARTS:
        for token in (None, table_token, api.admin):
            assert not CARD.search(api.send("GET", f"/matches/{match}{part}", token=token).data)
        seen = CARD.findall(api.send("GET", f"/matches/{match}{part}", token=seats[0]).data)
        assert {card.decode().strip('"') for card in seen} <= set(hands[0])


def test_only_a_seat_moves_for_itself(api, table):
    match, table_token, seats = table
    for token in (api.admin, table_token, seats[1]):
        cut = {"type": "cut", "seat": 0}
        reply = api.send("POST", f"/matches/{match}/commands", cut, token=token)
        assert reply.problem == (403, "seat_only")
    assert api.play(match, {"type": "cut"}, token=seats[0])["deal"]["phase"] == "grande"


def test_an_unseen_signal_changes_nothing_that_others_are_served(api, table):
    match, _, seats = table

    def served(token):
        replies = (api.send("GET", f"/matches/{match}{part}", token=token) for part in PARTS)
        return [(reply.data, reply.headers["ETag"]) for reply in replies]

    others = (None, api.admin, seats[1], seats[3])
    before, seq = [served(token) for token in others], api.get(f"/matches/{match}")["seq"]
    api.play(match, {"type": "signal", "gesture": "wink"}, token=seats[0])
    assert [served(token) for token in others] == before
    assert api.get(f"/matches/{match}", token=seats[2])["signals"][0]["gesture"] == "wink"
    api.play(match, {"type": "cut", "seq": seq}, token=seats[0])


def test_the_whole_history_opens_once_the_match_is_settled(api, table):
    match, _, seats = table
    api.play(match, {"type": "look", "toward": 0}, token=seats[1])
    api.play(match, {"type": "signal", "gesture": "wink"}, token=seats[0])
    api.result(match)
    events = {event["type"]: event for event in api.items(f"/matches/{match}/events")}
    assert events["signal_made"]["seen_by"] == [1, 2]
    assert len(events["cards_dealt"]["hands"]) == 4
    assert events["match_started"]["secret"]


def test_a_pair_claims_only_its_own_seats_and_a_seat_only_once(api):
    cup = api.tournament(2)
    match = cup.matches()[0]
    api.play(match["id"], {"type": "start", "mode": "dealt"})
    token, seats = cup.token_of(match["pairs"][0]), f"/matches/{match['id']}/seats"
    assert api.send("POST", f"{seats}/1", token=token).problem == (403, "not_your_seat")
    api.post(f"{seats}/2", {"entropy": "my lucky words"}, token=token)
    assert api.send("POST", f"{seats}/2", token=token).status == 409
    assert "seat" not in {t["role"] for t in api.items(f"{cup.path}/tokens", token=api.admin)}


def test_reopening_a_seat_is_public_and_ends_its_token(api, table):
    match, _, seats = table
    hand = api.get(f"/matches/{match}", token=seats[1])["hand"]
    api.ok("DELETE", f"/matches/{match}/seats/1")
    assert api.send("GET", f"/matches/{match}", token=seats[1]).status == 401
    new_phone = api.post(f"/matches/{match}/seats/1")["token"]
    assert api.get(f"/matches/{match}", token=new_phone)["hand"] == hand
    assert [f["kind"] for f in api.get(f"/matches/{match}/audit")["findings"]] == ["seat_reopened"]
