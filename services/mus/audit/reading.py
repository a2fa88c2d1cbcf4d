"""Reading an export line by line, so that a long history needs no more memory than a short one."""

import codecs
import io
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import IO, TypeVar

import msgspec

from mus.audit.bundle import VERSION, Header, Line, Signature
from mus.audit.faults import Fault

L = TypeVar("L", bound=Line)

_decoder = msgspec.json.Decoder(Line)


def text_lines(file: IO[bytes]) -> Iterator[str]:
    """A file's lines, whatever its encoding.

    Windows PowerShell saves a download as UTF-16, and Notepad adds a BOM.
    """
    start = file.peek(2)[:2] if isinstance(file, io.BufferedReader) else b""
    wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    try:
        with io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig") as text:
            yield from text
    except UnicodeError as error:
        raise Fault("no_export", "this is no export: it is not UTF-8 or UTF-16 text") from error


class Lines:
    """An export's lines and their digest, less line ends and blank lines, which editors change."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._numbered = ((n, line.rstrip()) for n, line in enumerate(lines, 1) if line.strip())
        self._digest = sha256()
        self.number = 0
        self.next = self._read(is_first=True)

    @property
    def digest(self) -> bytes:
        """The hash of all lines read so far, but for the signature."""
        return self._digest.digest()

    def header(self) -> Header:
        header = self.take(Header)
        if header is None:
            raise Fault("no_export", "this is no export: it does not begin with a header")
        if header.version != VERSION:
            cause = "this export is of version {version}: it needs a newer release"
            raise Fault("export_too_new", cause, version=header.version)
        return header

    def take(self, kind: type[L]) -> L | None:
        line = self.next
        if not isinstance(line, kind):
            return None
        self.next = self._read()
        return line

    def all(self, kind: type[L]) -> Iterator[L]:
        while line := self.take(kind):
            yield line

    def _read(self, is_first: bool = False) -> Line | None:
        self.number, text = next(self._numbered, (self.number, ""))
        if not text:
            return None
        try:
            line: Line = _decoder.decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            if is_first and "mus-export" not in text:
                return None  # Some other file, which `header` says: that accuses nobody.
            cause = "line {line} is no line of an export: {cause}"
            raise Fault("unreadable_line", cause, line=self.number, cause=str(error)) from error
        if not isinstance(line, Signature):
            self._digest.update(text.encode() + b"\n")
        return line
