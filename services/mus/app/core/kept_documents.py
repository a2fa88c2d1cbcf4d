"""A bracket or standings as a process keeps it between requests."""

from contextlib import suppress

from msgspec import Struct

from mus.app.core.shared_work import SharedFile
from mus.store.read_models import SplitDocument

LONG_BYTES = 2**20


class KeptDocument(Struct, frozen=True):
    private: bool
    body: bytes | SharedFile
    """A long one is a file, so that neither the process nor a slow reader has it in memory."""
    tag: str

    @classmethod
    def of(cls, document: SplitDocument) -> "KeptDocument":
        parts = [part.body for part in document.parts]
        if sum(map(len, parts)) > LONG_BYTES:
            with suppress(OSError):  # It must still be read when the disk is full.
                return cls(document.private, SharedFile(parts), document.tag)
        return cls(document.private, b"".join(parts), document.tag)

    @property
    def size(self) -> int:
        return len(self.body) if isinstance(self.body, bytes) else self.body.size

    def read(self) -> bytes:
        return self.body if isinstance(self.body, bytes) else b"".join(self.body)
