"""Events are edited, dropped, reordered, cut off and re-chained, in a file and in the database."""

import json
from dataclasses import replace
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from mus.app.core.service import Service
from mus.app.history.integrity import verify_database
from mus.audit.signing import Signer
from mus.rules.refusal import Refusal
from tests.audit.forging import (
    edit,
    events_of,
    find,
    framed,
    parsed,
    rechain,
    rechain_all,
    resigned,
    written,
)
from tests.support.api import LocalApi
from tests.support.servers import call_mus, run_mus
from tests.support.tampering import as_superuser


@pytest.fixture
def lines(played):
    return parsed(played.export)


@pytest.fixture
def verify(tmp_path):
    def verify(export, key=None, receipt=None):
        (tmp_path / "export.jsonl").write_bytes(export)
        options = [
            *(["--key", key] if key else []),
            *(["--receipt", json.dumps(receipt)] if receipt else []),
        ]
        done = call_mus("verify", tmp_path / "export.jsonl", "--json", *options)
        report = json.loads(done.stdout)
        assert done.exit_code == (0 if report["verified"] else 1)
        return report

    return verify


def place(event):
    return event["stream"], event["version"]


def named(report):
    assert not report["verified"]
    return report["stream"], report["version"]


def test_an_honest_export_verifies_with_no_server_and_says_what_is_not_proved(played, tmp_path):
    (tmp_path / "cup.jsonl").write_bytes(played.export)
    done = run_mus("verify", tmp_path / "cup.jsonl")
    assert done.returncode == 0, done.stdout + done.stderr
    for said in (
        "3 matches played again",
        "2 shuffles repeated",
        "Champion: Pair",
        "--key",
        "--receipt",
    ):
        assert said in done.stdout


def test_the_key_and_a_receipt_leave_less_unproved(played, verify):
    report = verify(played.export, played.key, played.receipts[played.final])
    assert (report["verified"], report["receipts"]) == (True, 1)
    of_chance = ["no_commitment", "no_called_number", "no_contribution"]
    assert [limit["code"] for limit in report["limits"]] == ["beyond_receipts", *of_chance]


def test_the_documented_format_gives_the_same_hashes_and_signatures(played, lines):
    rechain_all(lines, played.cup)
    assert resigned(lines, played.signer) == played.export
    key, kept = Ed25519PublicKey.from_public_bytes(bytes.fromhex(played.key)), played.cup_receipt
    signed = framed("mus-receipt-1", kept["match"], kept["seq"], kept["hash"], kept["key_id"])
    key.verify(bytes.fromhex(kept["signature"]), signed)
    text = next(line for line in lines if line["kind"] == "text")
    digest = sha256(framed("mus-text-1", bytes.fromhex(text["salt"]), text["text"]))
    assert text["ref"] == f"text:{digest.hexdigest()}"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.strip().encode(),
        lambda text: (text + "\n\n").encode(),
    ],
)
def test_a_file_saved_another_way_still_verifies(played, verify, save):
    assert verify(save(played.export.decode()))["verified"]


@pytest.mark.parametrize("junk", [b"", b"hello", b"{}", b"\xff\x00\x80", b"[" * 100_000])
def test_what_is_no_export_is_called_so(verify, junk):
    assert "export" in verify(junk)["fault"]


def edited(lines, played):
    return place(edit(find(lines, played.scribed, "bet_made"), stones=20))


def retimed(lines, played):
    event = find(lines, played.cup, "pair_entered")
    event["at"] = "2020-01-01T00:00:00.000000Z"
    return place(event)


def dropped(lines, played):
    event = find(lines, played.dealt, "signal_made")
    lines.remove(event)
    return place(event)


def reordered(lines, played):
    first, second = (e for e in events_of(lines, played.scribed) if e["type"] == "bet_accepted")
    fields = ("type", "body", "salt", "hash", "at")
    for field in fields:
        first[field], second[field] = second[field], first[field]
    return place(first)


def truncated(lines, played):
    event = events_of(lines, played.final)[-1]
    lines.remove(event)
    return place(event)


def rechained_against_the_rules(lines, played):
    event = edit(find(lines, played.scribed, "stones_paid"), stones=9, due=9)
    rechain_all(lines, played.cup)
    return place(event)


def rechained_with_another_deck(lines, played):
    event = find(lines, played.dealt, "cards_dealt")
    edit(event, hands=json.loads(event["body"])["hands"][::-1])
    rechain_all(lines, played.cup)
    return place(event)


def rechained_with_another_draw(lines, played):
    event = find(lines, played.cup, "stage_drawn")
    edit(event, groups=[json.loads(event["body"])["groups"][0][::-1]])
    rechain_all(lines, played.cup)
    return place(event)


def rechained_within_the_rules(lines, played):
    """Only the tournament's record of the final hash gives it away."""
    lines.remove(find(lines, played.dealt, "signal_made"))
    rechain(lines, played.dealt)
    settled = (e for e in events_of(lines, played.cup) if e["type"] == "fixture_settled")
    return place(next(event for event in settled if played.dealt in event["body"]))


FORGERIES = [
    edited,
    retimed,
    dropped,
    reordered,
    truncated,
    rechained_against_the_rules,
    rechained_with_another_deck,
    rechained_with_another_draw,
    rechained_within_the_rules,
]


@pytest.mark.parametrize("forge", FORGERIES)
def test_a_forged_file_is_caught_at_its_first_wrong_event(played, lines, verify, forge):
    wrong = forge(lines, played)
    assert named(verify(written(lines))) == wrong
    assert named(verify(resigned(lines, played.signer))) == wrong


@pytest.fixture
def copy(played, backends, redis_url):
    with (
        backends.database(played.template) as url,
        Service(replace(played.settings, database_url=url, redis_url=redis_url)) as service,
    ):
        yield service


def store(service, lines):
    """Put the file's events in the place of the database's."""
    as_superuser(
        service,
        "WITH wiped AS (DELETE FROM events RETURNING 1)"
        " INSERT INTO events SELECT stream, version, type, schema, at, actor, decode(salt, 'hex'),"
        " body, decode(hash, 'hex') FROM json_to_recordset(%s::json) AS e (stream text,"
        " version int, type text, schema int, at timestamptz, actor text, salt text, body text,"
        " hash text) WHERE (SELECT count(*) FROM wiped) > 0",
        [json.dumps([line for line in lines if line["kind"] == "event"])],
    )
    for line in lines:
        if line["kind"] == "stream":
            statement = "UPDATE streams SET version = %s WHERE id = %s"
            as_superuser(service, statement, [line["events"], line["stream"]])


def export_of(service, played):
    api = LocalApi(service)
    return api.send("GET", f"/tournaments/{played.cup}/export", token=api.admin).data


@pytest.mark.parametrize("forge", FORGERIES)
def test_a_forgery_by_the_databases_superuser_is_caught_too(played, lines, copy, verify, forge):
    wrong = forge(lines, played)
    store(copy, lines)
    assert named(verify(export_of(copy, played))) == wrong


def test_a_damaged_stream_is_not_served_as_if_it_were_whole(played, lines, copy):
    assert verify_database(copy).streams == 4
    edited(lines, played)
    store(copy, lines)
    assert LocalApi(copy).send("GET", f"/matches/{played.scribed}").problem == (
        503,
        "history_damaged",
    )
    with pytest.raises(Refusal, match=f"of {played.scribed} does not match its hash"):
        verify_database(copy)


def test_an_operator_who_rewrites_and_signs_everything_is_caught_by_a_receipt(
    played, lines, copy, verify
):
    lines.remove(find(lines, played.dealt, "signal_made"))
    rechain_all(lines, played.cup)
    store(copy, lines)
    forged = export_of(copy, played)
    assert "did not rewrite" in " ".join(verify(forged, played.key)["not_established"])
    for receipt in (played.receipts[played.dealt], played.cup_receipt):
        assert "rewritten" in verify(forged, played.key, receipt)["fault"]


def test_an_operator_who_winds_the_tournament_back_is_caught_by_a_receipt(
    played, lines, copy, verify
):
    events = events_of(lines, played.cup)
    begun = next(e for e in events if e["type"] == "fixture_begun" and played.final in e["body"])
    gone = events[events.index(begun) :] + events_of(lines, played.final)
    lines[:] = [line for line in lines if line not in gone]
    rechain(lines, played.cup)
    store(copy, lines)
    as_superuser(copy, "DELETE FROM streams WHERE id = %s", [played.final])
    forged = export_of(copy, played)
    assert verify(forged, played.key)["verified"]
    assert "not in this file" in verify(forged, played.key, played.receipts[played.final])["fault"]


def test_a_file_signed_anew_by_a_stranger_is_caught_by_the_key(played, lines, verify):
    stranger = Signer(bytes(32))
    lines[0]["public_key"] = stranger.public_key.hex()
    assert verify(resigned(lines, stranger))["verified"]
    assert "not by the one given" in verify(resigned(lines, stranger), played.key)["fault"]


def test_no_line_can_be_taken_out_and_the_file_cannot_be_cut(played, verify):
    lines = played.export.splitlines(keepends=True)
    for place in [*range(0, len(lines), 17), *range(len(lines) - 4, len(lines))]:
        assert not verify(b"".join(lines[:place] + lines[place + 1 :]))["verified"]
        assert not verify(b"".join(lines[:place]))["verified"]
    assert not verify(played.export + lines[5])["verified"]


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        ("text", {"text": "Someone else"}, "is not the one"),
        ("text", {"text": None, "salt": None}, "no event erased it"),
        ("results", {"final": []}, "the final in the file"),
        ("results", {"bracket": []}, "the bracket in the file"),
    ],
)
def test_names_and_results_cannot_be_swapped(played, lines, verify, kind, change, fault):
    next(line for line in lines if line["kind"] == kind).update(change)
    assert fault in verify(resigned(lines, played.signer))["fault"]


def test_any_other_change_breaks_the_signature(played, lines, verify):
    next(line for line in lines if line["kind"] == "actor")["role"] = "viewer"
    assert "signature does not match" in verify(written(lines))["fault"]
