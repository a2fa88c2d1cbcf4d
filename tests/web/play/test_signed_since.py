"""What the server answers a phone that asks for receipts."""

import pytest

from tests.support.tampering import as_superuser
from tests.web.play.witnesses import play_a_deal


@pytest.fixture
def ask(app):
    def ask(scope, held):
        headers = {"Accept": "application/json"}
        return app.test_client().get(f"/evidence/{scope}.json", query_string=held, headers=headers)

    return ask


def test_it_gives_the_receipt_held_and_all_since_and_replays_only_for_several(
    local, ask, monkeypatch
):
    match = local.friendly("scribed")["id"]
    receipts = [play_a_deal(local, match)["receipt"] for _ in range(4)]
    statements = local.get(f"/matches/{match}/audit")["statements"]
    for place, held in enumerate([0, *(each["seq"] for each in receipts)]):
        if place == 3:
            monkeypatch.setattr(local.service.matches, "events", None)
        [signed] = ask(match, {match: held}).json["streams"]
        assert signed["receipts"] == receipts[max(place - 1, 0) :]
        assert signed["statements"] == statements[place:]


def test_no_hash_but_a_receipts_is_given_and_a_signal_changes_nothing(local, ask):
    match = local.friendly("scribed")["id"]
    receipt = play_a_deal(local, match)["receipt"]
    seq = local.play(match, {"type": "deal"})["seq"]

    def answers():
        return [ask(match, {match: held}).json for held in range(seq + 2)]

    before = answers()
    local.play(match, {"type": "signal", "seat": 3, "gesture": "wink", "seen_by": [1]})
    assert answers() == before
    given = {it["hash"] for each in before for it in each["streams"][0]["receipts"]}
    assert given == {receipt["hash"]}


def test_another_tournaments_stream_and_nonsense_are_refused(local, ask):
    cup, private = local.tournament(2), local.tournament(2, private=True)
    local.result(f"{private.id}-m1")
    for held, code in (
        ({f"{private.id}-m1": 0}, "match_not_found"),
        ({private.id: 0}, "match_not_found"),
        ({"\0": 0}, "match_not_found"),
        ({cup.id: "x"}, "not_a_number"),
        ({cup.id: -1}, "bad_request"),
        ({f"{cup.id}-m{n}": 0 for n in range(17)}, "bad_request"),
    ):
        assert ask(cup.id, held).json["code"] == code
    huge = ask(cup.id, {cup.id: 10**30, f"{cup.id}-m9": 10**30}).json["streams"]
    assert [len(each["receipts"]) for each in huge] == [1, 0]


def test_a_damaged_match_does_not_hold_back_the_others(local, ask):
    cup = local.tournament(4)
    damaged, sound = (match["id"] for match in cup.matches())
    local.result(damaged)
    receipt = local.result(sound)["receipt"]
    local.work()
    as_superuser(local.service, "UPDATE events SET hash = salt WHERE stream = %s", [damaged])
    [signed] = ask(cup.id, {damaged: 0, sound: 0}).json["streams"]
    assert signed["receipts"] == [receipt]


def test_a_statements_names_are_spelt_out_until_they_are_erased(local, app):
    made = local.friendly()
    refs = local.result(made["id"])["statement"]["players"]

    def names():
        asked = {"ref": [*refs[:2], "unknown"]}
        reply = app.test_client().get(f"/evidence/{made['id']}/names.json", query_string=asked)
        assert "no-store" in reply.headers["Cache-Control"]
        return reply.json

    assert names() == {refs[0]: "Ane", refs[1]: "Ada"}
    local.post(f"/matches/{made['id']}/players/{made['players'][0]['id']}/erase")
    assert "Ane" not in names().values() and names()[refs[1]] == "Ada"
