"""Read an export that is offered to a mirror. Its events stay in the file until they are stored."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import IO

from msgspec import Struct

from mus.app.core.clock import timestamp
from mus.app.core.kinds import TOURNAMENT
from mus.app.core.slices import sliced
from mus.audit import bundle
from mus.audit.chain import Record
from mus.audit.faults import Fault
from mus.audit.reading import Lines, text_lines
from mus.rules.refusal import Refusal
from mus.store.texts import StoredText


class Offer(Struct):
    scope: str
    public_key: str
    hashes: dict[str, list[bytes]] = {}
    """Of every event, by stream. A withheld stream is not among them."""
    actors: list[bundle.ActorLine] = []
    texts: list[StoredText] = []
    digest: str = ""
    signature: str = ""


def unverified(cause: str) -> Refusal:
    return Refusal("export_unverified", "the export does not verify: {text}", text=cause)


def scope_offered(export: IO[bytes]) -> str:
    """Read the header of a file that nothing has checked yet."""
    try:
        scope = Lines(_text(export)).header().scope
    except Fault as fault:
        raise unverified(str(fault)) from fault
    if not TOURNAMENT.matches(scope):
        raise Refusal("not_a_tournament", "only a tournament can be mirrored")
    return scope


def read_offer(export: IO[bytes]) -> Offer:
    """Read a verified export, and refuse what would not be read back as it was stored."""
    lines = Lines(_text(export))
    header = lines.header()
    offer = Offer(header.scope, bytes.fromhex(header.public_key).hex())
    for line in _rest(lines):
        if isinstance(line, bundle.EventLine):
            _check_storable(line, offer.scope)
            offer.hashes.setdefault(line.stream, []).append(bytes.fromhex(line.hash))
        elif isinstance(line, bundle.ActorLine):
            offer.actors.append(line)
        elif isinstance(line, bundle.TextLine):
            offer.texts.append(_stored_text(line))
        elif isinstance(line, bundle.Signature):
            offer.digest, offer.signature = lines.digest.hex(), line.signature
    if offer.scope not in offer.hashes:
        raise Refusal("not_drawn_yet", "a tournament can be mirrored once it is drawn")
    return offer


def records_in(export: IO[bytes]) -> Iterator[Record]:
    lines = _rest(Lines(_text(export)))
    return (line.record() for line in lines if isinstance(line, bundle.EventLine))


def deflated(export: IO[bytes]) -> bytes:
    """The export as its server wrote it, whatever an editor did to its encoding and line ends."""
    packer = zlib.compressobj(1)
    lines = (line.rstrip() for line in sliced(_text(export)) if line.strip())
    return b"".join([*(packer.compress(f"{line}\n".encode()) for line in lines), packer.flush()])


def _text(export: IO[bytes]) -> Iterator[str]:
    export.flush()
    os.lseek(export.fileno(), 0, os.SEEK_SET)
    return text_lines(os.fdopen(export.fileno(), "rb", closefd=False))


def _rest(lines: Lines) -> Iterator[bundle.Line]:
    return sliced(iter(lambda: lines.next and lines.take(type(lines.next)), None))


def _check_storable(line: bundle.EventLine, scope: str) -> None:
    if "\0" in line.actor or not _is_timestamp(line.at):
        raise unverified(f"event {line.version} of {line.stream} has an odd time or actor")
    if (line.stream, line.version) == (scope, 1):
        # Every id in a tournament starts with this one, so none can be a local tournament's.
        record = line.record()
        if TOURNAMENT.evolve(None, TOURNAMENT.codec.decode(record), record).id != scope:
            raise unverified(f"{scope} begins as another tournament")


def _is_timestamp(text: str) -> bool:
    with suppress(ValueError, OverflowError):
        return timestamp(datetime.fromisoformat(text).astimezone(UTC)) == text
    return False


def _stored_text(line: bundle.TextLine) -> StoredText:
    if line.text is None or line.salt is None:
        return StoredText(line.ref, None, None)
    if "\0" in line.text:
        raise unverified(f"{line.ref} holds a null character")
    return StoredText(line.ref, bytes.fromhex(line.salt), line.text)
