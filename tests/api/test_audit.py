"""Findings, records, exports in mid-play and erasure, as the API serves them."""

import json
from pathlib import Path

import msgspec
import pytest

from mus.audit.faults import Fault
from mus.audit.signing import Receipt
from mus.audit.verifier import verify
from tests.audit.conftest import play_a_dealt_deal
from tests.support.api import WORKED_DEAL, WORKED_HANDS, LocalApi

EXAMPLE = next((Path(__file__).parents[2] / "docs" / "examples").glob("worked*"))


def findings(api, match):
    return api.fresh(f"/matches/{match}/audit")["findings"]


def verified(api, path, *receipts):
    export = api.send("GET", f"{path}/export", fresh="true").data.decode()
    return verify(export.splitlines(), receipts=[msgspec.convert(r, Receipt) for r in receipts])


def test_the_ledger_gives_every_stone_its_round_and_reason(api):
    match = api.friendly("scribed")["id"]
    api.play(match, *WORKED_DEAL)
    ledger = api.get(f"/matches/{match}/audit")["ledger"]
    assert [(e["round"], e["side"], e["stones"]) for e in ledger] == [
        ("grande", 0, 1),
        ("chica", 0, 1),
        ("pares", 1, 2),
        ("juego", 0, 2),
    ]
    assert (ledger[-1]["score"], len({entry["reason"] for entry in ledger})) == ([4, 2], 3)


def test_untrue_and_caught_signals_are_found_once_the_match_is_settled(api):
    match = api.friendly("scribed")
    lie = {"type": "signal", "seat": 0, "gesture": "wink", "seen_by": [2]}
    caught = {"type": "signal", "seat": 2, "gesture": "wink", "seen_by": [0, 1]}
    api.play(match["id"], WORKED_DEAL[0], lie, caught, *WORKED_DEAL[1:], token=match["table_token"])
    assert findings(api, match["id"]) == []
    api.result(match["id"])
    assert [(f["kind"], f.get("player"), f["by"]["role"]) for f in findings(api, match["id"])] == [
        ("untrue_signal", "Ane", "table"),
        ("caught_signal", "Bo", "table"),
        ("result_over_unfinished_log", None, "admin"),
    ]


def test_a_false_declaration_waits_for_a_ruling_and_all_of_it_is_found(api):
    match = api.friendly("scribed")["id"]
    everyone = [{"type": "pass", "seat": seat} for seat in range(4)]
    no_pares = [{"type": "declare", "seat": seat, "has": seat == 3} for seat in range(4)]
    juego = [{"type": "declare", "seat": seat, "has": seat in (1, 2)} for seat in range(4)]
    api.play(match, {"type": "deal"}, {"type": "cut", "seat": 0}, *everyone, *everyone)
    api.play(match, *no_pares, *juego, *everyone[1:3])
    show = {"type": "show", "hands": WORKED_HANDS}
    assert api.play(match, show, {"type": "undo"}, show)["deal"]["phase"] == "ruling"
    api.play(
        match, {"type": "rule", "award": "stones", "side": 1, "stones": 2, "reason": "hid a par"}
    )
    api.play(match, {"type": "start", "mode": "tally"}, *[{"type": "win_game", "side": 0}] * 2)
    api.result(match, [1, 2], reason="the sheet says so")
    found = findings(api, match)
    assert [(f["kind"], f.get("reason")) for f in found] == [
        ("false_declaration", None),
        ("undo", None),
        ("false_declaration", None),
        ("ruling", "hid a par"),
        ("switched_to_tally", None),
        ("correction", "the sheet says so"),
    ]
    assert (found[0]["undone"], found[2]["undone"]) == (True, False)
    assert verified(api, f"/matches/{match}").matches == 1


def test_a_tournament_lists_each_intervention_with_who_and_when(api):
    cup = api.tournament(4, tables=2)
    maite = cup.token("organiser", label="Second laptop")
    first, second = cup.matches()
    api.result(first["id"], token=cup.token("table", table=first["table"]))
    api.play(
        second["id"], {"type": "rule", "award": "game", "side": 0, "reason": "late"}, token=maite
    )
    api.fresh(cup.path)
    api.result(first["id"], [1, 2], reason="misheard", token=maite)
    api.post(f"{cup.path}/pairs/{second['pairs'][1]}/withdraw", {"reason": "bus"}, token=maite)
    acts = cup.read("/audit")["interventions"]
    assert [(act["kind"], act["reason"], act["by"]["label"]) for act in acts] == [
        ("ruling", "late", "Second laptop"),
        ("fixture_corrected", "misheard", "Second laptop"),
        ("pair_withdrawn", "bus", "Second laptop"),
    ]
    assert verified(api, cup.path).matches == 2


def test_an_export_in_mid_play_holds_only_the_latest_receipt_and_verifies(api):
    cup = api.tournament(4)
    live, done = (match["id"] for match in cup.matches())
    api.result(done)
    receipt = play_a_dealt_deal(api, live)["receipt"]
    export = api.send("GET", f"{cup.path}/export", token=api.admin, fresh="true").data
    of_it = [line for line in map(json.loads, export.splitlines()) if line.get("stream") == live]
    assert of_it == [{"kind": "withheld", "stream": live, "receipt": receipt}]
    report = verified(api, cup.path)
    assert (report.matches, live in report.not_established[-1]) == (1, True)
    with pytest.raises(Fault, match="cannot be checked yet"):
        verified(api, cup.path, receipt)
    api.result(live)
    assert (
        verified(api, cup.path, *api.get(f"/matches/{live}/audit")["receipts"], receipt).receipts
        == 3
    )


def test_the_seed_is_not_exported_before_the_draw(api):
    cup = api.tournament(4, start=False)
    assert b"seed" not in api.send("GET", f"{cup.path}/export").data
    assert verified(api, cup.path).events == 0


def test_a_record_is_uploaded_and_comes_back_the_same(api):
    record = EXAMPLE.read_bytes()
    first, second = api.friendly(), api.friendly()
    assert api.put(f"/matches/{first['id']}/record", record, token=first["table_token"])[
        "stones"
    ] == [4, 2]
    api.result(first["id"])
    exported = api.send("GET", f"/matches/{first['id']}/record", fresh="true").data
    assert api.put(f"/matches/{second['id']}/record", exported)["status"] == "finished"
    assert api.send("GET", f"/matches/{second['id']}/record", fresh="true").data == exported
    assert api.send("PUT", f"/matches/{first['id']}/record", record, token=api.admin).status == 409


def test_an_uploaded_record_settles_a_tournaments_match(api):
    cup = api.tournament(2)
    match = cup.matches()[0]["id"]
    friendly = api.friendly("scribed", players=["Ane 1", "Ane 2", "Bo 1", "Bo 2"])["id"]
    api.play(friendly, *WORKED_DEAL)
    api.result(friendly, [0, 2])
    assert b"Ane 2" in api.send("GET", f"/matches/{match}/record").data
    api.put(
        f"/matches/{match}/record",
        api.send("GET", f"/matches/{friendly}/record", fresh="true").data,
    )
    assert verified(api, cup.path).champions == ["Pair 2"]


@pytest.mark.parametrize(("typo", "status"), [(b"bat 2", 400), (b"bet 1", 422)])
def test_a_bad_record_names_its_line_and_stores_nothing(api, typo, status):
    match, record = api.friendly()["id"], EXAMPLE.read_bytes()
    line = record[: record.index(b"bet 2")].count(b"\n") + 1
    reply = api.send(
        "PUT", f"/matches/{match}/record", record.replace(b"bet 2", typo, 1), token=api.admin
    )
    assert (reply.status, reply.json["line"]) == (status, line)
    assert api.get(f"/matches/{match}")["seq"] == 1


def everything_stored(service):
    tables = service.database.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    rows = [service.database.rows(f"SELECT * FROM {name}") for (name,) in tables]
    cached = [
        service.redis.connection.get(key) for key in service.redis.connection.keys("mus:document:*")
    ]
    return str([rows, cached]).lower()


def test_an_erased_name_is_gone_everywhere_and_the_history_still_verifies(local, service, settings):
    cup = local.tournament(1, start=False)
    entry = {"players": ["Zuriñe Zabalegi", "Bo"], "name": "Zabalegi y cía"}
    pair = local.post(f"{cup.path}/pairs", entry, key="entry")
    local.patch(f"{cup.path}/pairs/{pair['id']}", {"player_names": ["Zuriñe Zabaleta", "Bo"]})
    local.post(f"{cup.path}/start")
    match = cup.matches()[0]["id"]
    for reason in ("ZURINE ZABALETA was late", "Zuri swore", "smoking"):
        local.play(match, {"type": "rule", "award": "note", "reason": reason})
    local.result(match)
    paths = [f"{cup.path}{part}" for part in ("", "/pairs", "/matches", "/standings", "/bracket")]
    paths += [f"{cup.path}{part}" for part in ("/events", "/export", "/audit", "/results.csv")]
    paths += [f"{cup.path}/standings?at={cup.read()['seq']}", f"/matches/{match}?at=2"]
    paths += [f"/matches/{match}{part}" for part in ("", "/events", "/record", "/audit")]

    with type(service)(settings) as other:
        elsewhere = LocalApi(other)

        def served():
            retry = elsewhere.post(f"{cup.path}/pairs", entry, key="entry")
            return str([retry, *(elsewhere.send("GET", path).data for path in paths)]).lower()

        erase = f"{cup.path}/players/{pair['players'][0]['id']}/erase"
        assert len(local.post(erase, {"also": ["Zuri"]}, dry_run="true")["texts"]) == 5
        assert "zabal" in served()
        assert local.post(erase, {"also": ["Zuri"]})["erased"] == 5
        for seen in (served(), everything_stored(service)):
            assert ("zabal" in seen, "zuri" in seen, "smoking" in seen) == (False, False, True)
    assert (
        verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines()).erased_texts == 5
    )


def test_a_name_is_erased_from_a_friendly(api):
    match = api.friendly("scribed")
    api.play(match["id"], *WORKED_DEAL)
    api.result(match["id"])
    path = f"/matches/{match['id']}"
    api.fresh(path)
    erase = f"{path}/players/{match['players'][3]['id']}/erase"
    assert api.send("POST", erase, token=match["table_token"]).status == 403
    api.post(erase)
    for part in ("", "/events", "/record", "/export"):
        assert b"Cleo" not in api.send("GET", path + part).data
    assert verified(api, path).erased_texts == 1
