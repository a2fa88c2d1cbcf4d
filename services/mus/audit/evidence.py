"""Read what people kept as evidence: a phone's file, a print-out's QR code, or any JSON of the API.

It also writes the text of that QR code.
"""

import json
import re
from collections.abc import Iterator, Set
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from mus.audit.chance import ChanceEvidence
from mus.audit.commitments import Commitment, Contribution
from mus.audit.receipts import Evidence
from mus.audit.signing import Receipt
from mus.audit.statements import Statement

FORMAT = "mus-evidence"
VERSION = 1

_NO_RECEIPT = "is no receipt, nor a file that holds one"
_KEY = re.compile(r"\b(?:[0-9a-f]{64}|[0-9a-f]{32})\b")
_AROUND = re.compile(r'[^][{}"]*')
"""What a scanner or a message puts around JSON. A piece of a receipt never passes for it."""


class KeptKey(Struct, frozen=True):
    """The server's key, as it was when the evidence was kept."""

    public_key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


Kept = Evidence | ChanceEvidence | KeptKey


class UnreadableEvidence(ValueError):
    """Its message goes on from the name of what was read."""


def receipt_text(receipt: Receipt, public_key: bytes) -> str:
    """The text of a printed QR code. Not an address: no server is needed to read it."""
    return msgspec.json.encode(asdict(receipt) | asdict(KeptKey(public_key.hex()))).decode()


def read_evidence(text: str) -> list[Kept]:
    """All that the text holds, each once. Scanned codes may follow one another in it."""
    try:
        documents = list(_documents(text))
        found = dict.fromkeys(_kept_in(documents))
    except UnreadableEvidence:
        raise
    except (ValueError, RecursionError) as error:
        raise UnreadableEvidence(f"{_NO_RECEIPT}: {error}") from error
    if not found:
        raise UnreadableEvidence("holds no receipt" if documents else _NO_RECEIPT)
    return list(found)


def read_key(text: str) -> str:
    """The public key or key id in a text. In evidence, a hash must not be taken for it."""
    try:
        kept = read_evidence(text)
    except UnreadableEvidence:
        keys = _KEY.findall(text.lower())
    else:
        keys = [_key_of(each) for each in kept]
    if not keys:
        raise UnreadableEvidence("is no key, nor a file that holds one")
    return str(max(keys, key=len))


def _key_of(kept: Kept) -> str:
    if isinstance(kept, KeptKey):
        return kept.public_key
    return kept.signed.key_id if isinstance(kept, Contribution) else kept.key_id


def _documents(text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(), 0
    while (around := _AROUND.match(text, end)) and around.end() < len(text):
        document, end = decoder.raw_decode(text, around.end())
        # Half of a surrogate pair is valid JSON, but cannot be hashed or printed.
        json.dumps(document, ensure_ascii=False).encode()
        yield document


def _kept_in(value: Any) -> Iterator[Kept]:
    if isinstance(value, dict):
        _check_format(value)
        if "public_key" in value:
            yield msgspec.convert(value, KeptKey)
        if kind := _kind_of(value.keys()):
            yield msgspec.convert(value, kind)
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _kept_in(inner)


def _check_format(value: dict[str, Any]) -> None:
    if value.get("format") == "mus-export":
        raise UnreadableEvidence("is an export, which is no evidence for itself")
    if value.get("format") == FORMAT and value.get("version") != VERSION:
        raise UnreadableEvidence(
            f"is not evidence of version {VERSION}: it may need a newer release"
        )


def _kind_of(keys: Set[str]) -> type[Evidence | ChanceEvidence] | None:
    """No one field decides, so that a piece which has lost one is refused and not passed over."""
    if "signed" in keys and not keys.isdisjoint(("entropy", "seat")):
        return Contribution
    if "signature" not in keys and ("key_id" not in keys or keys.isdisjoint(("seq", "number"))):
        return None
    if "commitment" in keys:
        return Commitment
    return Statement if "games" in keys else Receipt
