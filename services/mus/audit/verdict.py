"""What the verifier says of a file, as data: a report or a fault."""

from typing import IO

import msgspec

from mus.audit.faults import Fault, ReportedFault
from mus.audit.reading import text_lines
from mus.audit.report import Report
from mus.audit.verifier import verify

Verdict = Report | ReportedFault


def verdict_on(export: IO[bytes], key: str | None = None) -> Verdict:
    try:
        return verify(text_lines(export), key)
    except Fault as fault:
        return ReportedFault.of(fault)


def as_json(verdict: Verdict) -> bytes:
    """Write it as `mus verify --json` does."""
    verified = isinstance(verdict, Report)
    return msgspec.json.encode({"verified": verified} | msgspec.structs.asdict(verdict))


def from_json(data: bytes) -> Verdict:
    if data.startswith(b'{"verified":true'):
        return msgspec.json.decode(data, type=Report)
    return msgspec.json.decode(data, type=ReportedFault)
