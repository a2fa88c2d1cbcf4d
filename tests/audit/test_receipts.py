"""A receipt agrees only with a chain that was checked, and its statement only with that score."""

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from mus.audit.statements import Statement
from tests.audit.forging import edit, events_of, find, framed, rechain_all
from tests.audit.forks import wind_back_to_the_entry


def withhold(lines, stream, receipt):
    """Put a `withheld` line in the place of a stream's lines, or after the last stream."""
    lines[:] = [line for line in lines if line.get("stream") != stream]
    place = next(n for n, line in enumerate(lines) if line["kind"] in ("actor", "signature"))
    lines.insert(place, {"kind": "withheld", "stream": stream, "receipt": receipt})


def test_a_cup_rewritten_without_its_final_or_a_semi_final_cannot_hide_them(local, check):
    cup = local.tournament(4).play_out()
    _, semi, final = (check.kept(match["id"])["receipt"] for match in cup.matches())
    assert check.report(check.lines(cup.path), semi, final)["champions"] == ["Pair 1"]
    wind_back_to_the_entry(local, cup)
    for pair in cup.pairs[:2]:
        local.ok("DELETE", f"{cup.path}/pairs/{pair['id']}")
    local.post(f"{cup.path}/start")
    local.result(f"{cup.id}-m1")
    assert check.report(check.lines(cup.path))["champions"] == ["Pair 3"]
    for receipt in (semi, final):
        lines = check.lines(cup.path)
        assert check.fault(lines, receipt) == "receipt_contradicted"
        withhold(lines, receipt["match"], receipt)
        assert check.fault(lines, receipt) == "receipt_contradicted"
        assert check.fault(lines) == "unknown_stream"


def test_a_flipped_semi_final_cannot_be_withheld(local, check):
    cup = local.tournament(4).play_out()
    semi = f"{cup.id}-m1"
    kept = check.kept(semi)["receipt"]
    wind_back_to_the_entry(local, cup)
    local.post(f"{cup.path}/start")
    unplayed = check.lines(cup.path)
    withhold(unplayed, semi, kept)
    assert check.fault(unplayed, kept) == "receipt_contradicted"
    local.result(semi, [0, 2])
    flipped = check.lines(cup.path)
    assert check.fault(flipped, kept) == "receipt_contradicted"
    withhold(flipped, semi, kept)
    assert check.fault(flipped, kept) == "stream_left_out"


def test_a_whole_tournament_cannot_be_withheld(local, check):
    cup = local.tournament(2).play_out()
    of_the_cup, of_the_final = cup.read("/audit")["receipt"], check.kept(f"{cup.id}-m1")["receipt"]
    header, *_, signature = check.lines(cup.path)
    lines = [header, signature]
    withhold(lines, cup.id, of_the_cup)
    assert check.text(lines).stdout.startswith("Verified only the signature")
    for receipt in (of_the_cup, of_the_final):
        assert check.fault(lines, receipt) == "receipt_not_checkable"
    withhold(lines, of_the_final["match"], of_the_final)
    assert check.fault(lines, of_the_final) == "no_tournament"


def test_a_receipt_of_a_match_in_play_is_not_yet_checkable_or_else_contradicted(local, check):
    cup = local.tournament(2)
    match = f"{cup.id}-m1"
    local.result(match)
    kept = check.kept(match)["receipt"]
    local.play(match, {"type": "rule", "award": "note", "reason": "Checking"})
    local.post(f"/matches/{match}/reopen", {"reason": "Misheard"})
    lines = check.lines(cup.path)
    latest = check.kept(match)["receipt"]
    for receipt in (kept, latest):
        done = check.text(lines, receipt)
        assert (done.exit_code, "cannot be checked yet" in done.stdout) == (1, True)
    other = local.service.keys.receipt(match, latest["seq"], bytes(32))
    assert check.fault(lines, msgspec.to_builtins(other)) == "receipt_contradicted"
    local.result(match)
    assert check.report(check.lines(cup.path), kept, latest)["receipts"] == 2


def test_a_receipt_that_is_newer_than_the_export_or_of_another_does_not_agree(local, check):
    cup, other = local.tournament(2), local.tournament(2)
    early = check.lines(cup.path)
    receipt = cup.play_out().read("/audit")["receipt"]
    assert check.fault(early, receipt) == "receipt_not_checkable"
    assert check.fault(check.lines(other.path), receipt) == "receipt_of_another"


@pytest.fixture
def final(local):
    cup = local.tournament(2)
    local.result(f"{cup.id}-m1", None, stones=[[40, 12], [40, 31]])
    return cup


def test_a_statement_gives_the_score_and_the_names_and_is_signed_as_documented(local, check, final):
    match = f"{final.id}-m1"
    kept, lines = check.kept(match), check.lines(final.path)
    receipt, said = kept["receipt"], kept["statement"]
    assert list(receipt) == ["match", "seq", "hash", "key_id", "signature"]
    assert local.get(f"/matches/{match}/audit")["statements"] == [said]
    figures = "2,0", "40,12,40,31", "0", ",".join(said["players"]), ",".join(said["names"])
    signed = framed(
        "mus-statement-1", match, receipt["seq"], receipt["hash"], *figures, said["key_id"]
    )
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(local.get("/key")["public_key"]))
    key.verify(bytes.fromhex(said["signature"]), signed)
    assert (
        "Pair 1 v Pair 2: 2-0 in games (40-12, 40-31), won by Pair 1"
        in check.text(lines, said).stdout
    )
    report = check.report(lines, receipt | {"statement": said})
    assert (report["receipts"], report["statements"][0]["players"][0]) == (1, "Ane 1")


def test_a_statement_that_lies_is_caught_whoever_signed_it(local, check, final):
    said, lines = check.kept(f"{final.id}-m1")["statement"], check.lines(final.path)
    for lie, code in (
        ({"winner": 1}, "statement_contradicted"),
        ({"stones": [[40, 0], [40, 0]]}, "statement_contradicted"),
        ({"players": said["players"][::-1]}, "statement_contradicted"),
        ({"names": said["names"][::-1]}, "statement_name_unknown"),
    ):
        assert check.fault(lines, said | lie) == "statement_not_signed"
        signed = msgspec.convert(said | lie, Statement).signed_by(local.service.keys.signer)
        assert check.fault(lines, msgspec.to_builtins(signed)) == code


def test_a_pairs_name_rewritten_from_its_entry_is_caught_by_the_statement_alone(check, final):
    kept, lines = check.kept(f"{final.id}-m1"), check.lines(final.path)
    edit(find(lines, final.id, "pair_entered"), name=kept["statement"]["names"][1])
    rechain_all(lines, final.id)
    assert events_of(lines, final.id) != events_of(check.lines(final.path), final.id)
    assert check.fault(lines, kept["receipt"]) is None
    assert check.fault(lines, kept) == "statement_name_unknown"
