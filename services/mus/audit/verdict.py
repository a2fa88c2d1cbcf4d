"""What the verifier says of an export and of what players kept, as data: a report or a fault."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import tee
from typing import IO

import msgspec

from mus.audit.faults import Fault, ReportedFault
from mus.audit.pooling import KeptFile, ReceiptPool
from mus.audit.reading import Lines, text_lines
from mus.audit.report import Report
from mus.audit.verifier import verify

Verdict = Report | ReportedFault


def verdict_on(
    export: IO[bytes] | None, key: str | None = None, files: Sequence[KeptFile] = ()
) -> Verdict:
    """`key` is a public key or its id. Without an export, the receipts are held to each other."""
    if export is None:
        return ReceiptPool(files, key).without_an_export()
    lines, first_lines = tee(text_lines(export))
    signer = None
    try:
        signer = _signer(first_lines)
        del first_lines  # Or every line would be kept for it.
        return verify(lines, key, [each for file in files for each in file.evidence])
    except Fault as fault:
        return ReceiptPool(files, key or signer, offered=signer).explained(fault)


def _signer(lines: Iterator[str]) -> str | None:
    """The public key that an export names, if that is one."""
    header = Lines(lines).header()
    with suppress(ValueError):
        return bytes.fromhex(header.public_key).hex()
    return None


def as_json(verdict: Verdict) -> bytes:
    verified = isinstance(verdict, Report)
    return msgspec.json.encode({"verified": verified} | msgspec.structs.asdict(verdict))


def from_json(data: bytes) -> Verdict:
    if data.startswith(b'{"verified":true'):
        return msgspec.json.decode(data, type=Report)
    return msgspec.json.decode(data, type=ReportedFault)
