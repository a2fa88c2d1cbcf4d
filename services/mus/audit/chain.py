"""The hash chain: each event's hash covers all the events before it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from msgspec import Struct

from mus.rules.text import TextRef

EVENT_TAG = b"mus-event-1"
TEXT_TAG = b"mus-text-1"
GENESIS = bytes(32)
"""The previous hash of a stream's first event."""


class Record(Struct, frozen=True, gc=False):
    """An event as it is stored: `body` is the very JSON text that was hashed."""

    stream: str
    version: int
    type: str
    schema: int
    at: str
    actor: str
    salt: bytes
    body: str
    hash: bytes

    @property
    def place(self) -> tuple[str, int]:
        return self.stream, self.version


class BrokenHistory(Exception):
    def __init__(self, stream: str, version: int, cause: str) -> None:
        super().__init__(f"event {version} of {stream} {cause}")
        self.stream = stream
        self.version = version
        self.cause = cause


def framed(*fields: bytes) -> bytes:
    """Put its length before each field, so that no two lists of fields give the same bytes."""
    return b"".join([len(field).to_bytes(4) + field for field in fields])


def link(previous: bytes, record: Record) -> bytes:
    """The hash that `record` must have when it follows `previous`."""
    return sha256(
        framed(
            EVENT_TAG,
            previous,
            record.stream.encode(),
            b"%d" % record.version,
            record.type.encode(),
            b"%d" % record.schema,
            record.at.encode(),
            record.actor.encode(),
            record.salt,
            record.body.encode(),
        )
    ).digest()


def checked(records: Iterable[Record], version: int = 0, head: bytes = GENESIS) -> Iterator[Record]:
    """Pass on the records that follow `version`, up to the first that breaks the chain."""
    for record in records:
        version += 1
        if record.version != version:
            raise BrokenHistory(record.stream, version, "is missing or out of place")
        if record.hash != link(head, record):
            raise BrokenHistory(record.stream, version, "does not match its hash")
        head = record.hash
        yield record


def text_ref(salt: bytes, text: str) -> TextRef:
    """A text's reference: its salted hash, so that it can be erased but not swapped."""
    return TextRef("text:" + sha256(framed(TEXT_TAG, salt, text.encode())).hexdigest())
