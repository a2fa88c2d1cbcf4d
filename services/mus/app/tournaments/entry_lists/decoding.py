"""Decode bytes to text by comparing the likely encodings: detectors misread short lists."""

import codecs
import re

from mus.rules.refusal import Malformed

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_LEGACY = ("windows-1252", "macintosh", "cp850")
_LETTERS = "a-záàâãäåæçéèêëíîïñóôõöøœúùûüß"
_CAPITALS = "A-ZÁÀÂÄÅÆÇÉÈÊÍÑÓÖØÚÜ"
_ODDITY = re.compile(
    rf"""[^\x00-\x7f{_LETTERS}{_CAPITALS}\xa0’‘“”«»–—•·€ºª°¡¿´…]
    | (?<=[{_LETTERS}])(?=[^A-Z])[{_CAPITALS}]
    | (?<=[{_CAPITALS}])(?=[^A-Z])[{_CAPITALS}](?=[a-z])
    | (?<=[A-Za-z])[–—•·‘“”¡¿…\xa0](?=[a-z])
    | \b[èôëïâûùãõ](?=[a-z])
    | (?<=[a-z]{{2}})’(?=[a-rt-z])""",
    re.VERBOSE,
)
# Five bytes have no letter in Windows-1252. They are kept, since `mend` may need them.
_WINDOWS = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 160)}
_TAIL = re.escape(bytes(range(0x80, 0xC0)).decode("cp1252", "ignore")) + "\x80-\x9f"
_TWICE_ENCODED = re.compile(f"[ÂÃ][{_TAIL}]|Å[’“]|â€[{_TAIL}]|ï»¿")

_OTHER_FILES = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
    b"<!doctype": "HTML",
    b"<html": "HTML",
    b"<table": "HTML",
    b"<?xml": "XML",
    b'[{"': "JSON",
    b'{"': "JSON",
}


def decode(data: bytes) -> tuple[str, str]:
    """Give the text, and the name of its encoding."""
    _refuse_other_files(data)
    encoding = _encoding_of(data)
    text = _decoded(data, encoding).rstrip("\0\x1a")
    if text.count("\0") > 2:
        raise Malformed("unreadable_file", "the file is neither text nor an xlsx workbook")
    return mend(text).removeprefix("\ufeff"), encoding


def mend(text: str) -> str:
    """Undo UTF-8 that was once opened as Windows-1252, which turns ñ into Ã±."""
    return _TWICE_ENCODED.sub(lambda found: b"".join(map(_byte, found[0])).decode(), text)


def unsupported(kind: str) -> Malformed:
    return Malformed(
        "unsupported_file",
        "{kind} files cannot be read: save the list as xlsx or CSV, or paste its lines",
        kind=kind,
    )


def _decoded(data: bytes, encoding: str) -> str:
    """Decode, replacing bad bytes. One that is in a name is refused later, with its row."""
    if encoding == "windows-1252":
        return data.decode("latin-1").translate(_WINDOWS)
    return data.decode(encoding, "replace")


def _byte(letter: str) -> bytes:
    return letter.encode("cp1252", "ignore") or letter.encode("latin-1")


def _refuse_other_files(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed(
            "unsupported_file",
            "this is an old .xls or .doc file, or a workbook with a password: "
            "save it as xlsx or CSV, without a password",
        )
    opening = b"".join(data[:64].removeprefix(codecs.BOM_UTF8).lower().split())
    for signature, kind in _OTHER_FILES.items():
        if opening.startswith(signature.lower()):
            raise unsupported(kind)


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    for encoding, high_bytes in (("utf-16-le", data[1:400:2]), ("utf-16-be", data[0:400:2])):
        if 2 * high_bytes.count(0) > len(high_bytes):
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return min(_LEGACY, key=lambda encoding: _oddities(data[:100_000], encoding))
    return "utf-8"


def _oddities(data: bytes, encoding: str) -> int:
    return len(_ODDITY.findall(mend(_decoded(data, encoding))))
