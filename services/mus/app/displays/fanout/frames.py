"""What a stream sends. Each form of a frame is encoded once, however many receive it."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import msgspec

from mus.app.displays.fanout.patches import patch_between


@dataclass(frozen=True)
class Chunk:
    """Some bytes of a stream."""

    plain: bytes

    @cached_property
    def deflated(self) -> bytes:
        """Deflate blocks that refer to nothing before them, and so fit into any gzip stream."""
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return packer.compress(self.plain) + packer.flush(zlib.Z_SYNC_FLUSH)


@dataclass(frozen=True)
class Frame:
    """The whole of what a stream shows at one moment, and perhaps a shorter way to get there."""

    whole: Chunk
    patch: Chunk | None = None
    base: Chunk | None = None
    """The whole that a reader must hold for the patch to apply."""

    def after(self, held: Chunk | None) -> Chunk:
        return self.patch if self.patch and held == self.base else self.whole


def data_frame(picture: object) -> Frame:
    """The frame of the API's streams: a JSON document."""
    return Frame(Chunk(b"data: %b\n\n" % msgspec.json.encode(picture)))


def stale_frame(shown: object) -> Frame:
    """A frame that only differs whenever `shown` does, for a page that then fetches itself."""
    return data_frame(blake2b(msgspec.json.encode(shown), digest_size=8).hexdigest())


class PageFrames:
    """Turns the successive renderings of one page into frames."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._frame: Frame | None = None

    def next(self, html: str) -> Frame:
        lines = html.split("\n")
        if self._frame is None:
            self._frame = Frame(_page_event(lines))
        elif lines != self._lines:
            patch = _page_event(patch_between(self._lines, lines))
            self._frame = Frame(_page_event(lines), patch, self._frame.whole)
        self._lines = lines
        return self._frame


def _page_event(pieces: object) -> Chunk:
    return Chunk(b"event: page\ndata: %b\n\n" % msgspec.json.encode(pieces))


class GzipStream:
    """Wraps one reader's chunks as a gzip file, without compressing anything for that reader."""

    _HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
    _LAST_BLOCK = b"\x03\x00"

    def __init__(self) -> None:
        self._before = self._HEADER
        self._checksum = self._size = 0

    def write(self, chunk: Chunk) -> bytes:
        self._checksum = zlib.crc32(chunk.plain, self._checksum)
        self._size += len(chunk.plain)
        before, self._before = self._before, b""
        return before + chunk.deflated

    def end(self) -> bytes:
        trailer = (number.to_bytes(4, "little") for number in (self._checksum, self._size % 2**32))
        return b"".join([self._before, self._LAST_BLOCK, *trailer])
