"""Reading what people kept."""

import json

import pytest
from msgspec import to_builtins

from mus.audit.evidence import KeptKey, UnreadableEvidence, read_evidence, read_key, receipt_text
from mus.audit.faults import Fault
from mus.audit.signing import Signer
from mus.audit.verifier import verify

SIGNER = Signer(bytes(32))
KEY = SIGNER.public_key.hex()
FIRST, SECOND = (SIGNER.receipt("f00000000000", seq, bytes([seq]) * 32) for seq in (1, 2))
SEALED = {"stream": FIRST.match, "number": 0, "commitment": "", "key_id": "", "signature": ""}
FILE = {
    "format": "mus-evidence",
    "version": 1,
    "receipts": to_builtins([FIRST, SECOND]),
    "public_key": KEY,
    "latest": {FIRST.match: {"seq": 2, "hash": SECOND.hash}},
    "warnings": [{"kind": "differs", "receipt": to_builtins(FIRST)}, {"found": "ab" * 32}],
}


def test_a_phones_file_and_scanned_codes_give_the_key_and_each_receipt_once():
    scanned = "\r\n\r\n".join(receipt_text(each, SIGNER.public_key) for each in (FIRST, SECOND))
    for text in (json.dumps(FILE, indent=2), f"QR-Code:{scanned}\n", f"```json\n{scanned}\n```"):
        assert read_evidence(text) == [KeptKey(KEY), FIRST, SECOND]


def test_a_hash_is_never_taken_for_the_key():
    assert read_key(json.dumps(FILE)) == KEY
    assert read_key(json.dumps(to_builtins(FIRST))) == SIGNER.key_id
    assert read_key(f"Key id {SIGNER.key_id}, key {KEY.upper()}") == KEY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{}", "holds no receipt"),
        ("no-such-file.json", "nor a file that holds one"),
        (json.dumps(FILE) + json.dumps(to_builtins(FIRST))[12:], "is no receipt"),
        (json.dumps(FILE)[:-9], "is no receipt"),
        (json.dumps(FILE | {"public_key": "abc"}), "public_key"),
        (json.dumps(FILE).replace('"signature"', '"signatur"', 1), "field `signature`"),
        (json.dumps(FILE | {"contributions": [{"signed": SEALED, "seat": 0}]}), "field `entropy`"),
        (json.dumps(FILE | {"version": 2}), "need a newer release"),
        (json.dumps(to_builtins(FIRST) | {"match": "\ud800"}), "is no receipt"),
        (json.dumps({"format": "mus-export", "public_key": KEY}), "no evidence for itself"),
        pytest.param("[" * 100_000, "is no receipt", id="deep"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableEvidence, match=cause):
        read_evidence(text)


def test_an_export_must_be_signed_by_every_key_that_was_kept(played):
    lines = played.export.decode().splitlines()
    assert verify(lines, None, [KeptKey(played.key)]).events
    for key in (None, played.key):
        with pytest.raises(Fault, match="not by the one given"):
            verify(lines, key, [KeptKey(KEY)])
