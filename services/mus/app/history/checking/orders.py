"""What the child is asked, and how it answers. It imports the verifier, and none of the service."""

import os
from contextlib import nullcontext
from typing import IO

import msgspec
from msgspec import Struct

from mus.audit.evidence import UnreadableEvidence, read_evidence
from mus.audit.faults import Fault, ReportedFault
from mus.audit.pooling import KeptFile
from mus.audit.reading import text_lines
from mus.audit.verdict import as_json, verdict_on


class CheckOrder(Struct, frozen=True):
    """Files go by their descriptors, which the child inherits."""

    export: int | None
    key: str | None = None
    """The public key or key id that must have signed."""

    receipts: tuple[tuple[str, int], ...] = ()
    """Each file's name and descriptor."""

    @property
    def descriptors(self) -> list[int]:
        exports = [] if self.export is None else [self.export]
        return exports + [descriptor for _, descriptor in self.receipts]


def carry_out(encoded: bytes) -> bytes:
    """Give the verdict as JSON."""
    order = msgspec.json.decode(encoded, type=CheckOrder)
    try:
        files = [_read(*each) for each in order.receipts]
    except Fault as fault:
        return as_json(ReportedFault.of(fault))
    with nullcontext() if order.export is None else _opened(order.export) as export:
        return as_json(verdict_on(export, order.key, files))


def _read(name: str, descriptor: int) -> KeptFile:
    try:
        with _opened(descriptor) as file:
            return KeptFile(name, read_evidence("".join(text_lines(file))))
    except (UnreadableEvidence, Fault) as error:
        cause = "is not a text file" if isinstance(error, Fault) else str(error)
        raise Fault("unreadable_receipt", "{source} {cause}", source=name, cause=cause) from error


def _opened(descriptor: int) -> IO[bytes]:
    os.lseek(descriptor, 0, os.SEEK_SET)
    return os.fdopen(descriptor, "rb", closefd=False)
