"""The same rows as JSON, XML, CSV or lines of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

import msgspec

from mus.app.displays.feeds.lettering import clipped, in_ascii, printable
from mus.app.displays.feeds.rows import NAME_KEYS, FeedRow
from mus.app.tournaments.spreadsheets.writing import csv_lines
from mus.rules.refusal import Refusal

Format = Literal["json", "xml", "csv", "txt"]

MEDIA_TYPES: dict[Format, str] = {
    "json": "application/json",
    "xml": "application/xml",
    "csv": "text/csv",
    "txt": "text/plain",
}
NAME_LENGTH_IN_A_LINE = 24


@dataclass(frozen=True)
class Style:
    format: Format
    ascii: bool = False
    name_length: int | None = None
    keys: str | None = None
    """The only keys wanted, separated by commas."""


class Sheet(NamedTuple):
    title: str
    keys: Sequence[str]
    rows: Iterable[FeedRow]
    line: Callable[[FeedRow], str]


def render(sheet: Sheet, style: Style) -> Iterator[bytes]:
    """Write the sheet a row at a time."""
    keys = _chosen(sheet, style)
    rows = (_lettered(row, style) for row in sheet.rows)
    if style.format == "txt" and not style.keys:
        return _lines(map(sheet.line, rows))
    cells = ([row[key] for key in keys] for row in rows)
    if style.format == "txt":
        return _lines(" ".join(map(str, values)) for values in cells)
    if style.format == "csv":
        # Programs read this one, and many would take a byte-order mark for part of the first key.
        return chain(csv_lines([keys]), csv_lines(cells))
    picked = (dict(zip(keys, values, strict=True)) for values in cells)
    return _xml(sheet.title, picked) if style.format == "xml" else _json(picked)


def _chosen(sheet: Sheet, style: Style) -> list[str]:
    wanted = [key.strip() for key in (style.keys or "").split(",") if key.strip()]
    for key in wanted:
        if key not in sheet.keys:
            raise Refusal(
                "unknown_key",
                "this feed has no key {key}: it has {keys}",
                key=key[:40],
                keys=", ".join(sheet.keys),
            )
    return list(dict.fromkeys(wanted or sheet.keys))


def _lettered(row: FeedRow, style: Style) -> FeedRow:
    length = style.name_length or (NAME_LENGTH_IN_A_LINE if style.format == "txt" else None)
    if not (length or style.ascii):
        return row

    def letter(key: str, text: str) -> str:
        text = in_ascii(text) if style.ascii else text
        return clipped(text, length) if key in NAME_KEYS else text

    return {key: letter(key, v) if isinstance(v, str) else v for key, v in row.items()}


def _lines(lines: Iterable[str]) -> Iterator[bytes]:
    return (f"{printable(line)}\n".encode() for line in lines)


def _json(rows: Iterable[FeedRow]) -> Iterator[bytes]:
    yield b"["
    for place, row in enumerate(rows):
        yield b"," * bool(place) + msgspec.json.encode(row)
    yield b"]"


def _xml(title: str, rows: Iterator[FeedRow]) -> Iterator[bytes]:
    yield b"<?xml version='1.0' encoding='utf-8'?>\n"
    if (first := next(rows, None)) is None:
        yield f"<{title} />".encode()
        return
    yield f"<{title}>".encode()
    for row in chain([first], rows):
        element = Element("row")
        for key, value in row.items():
            SubElement(element, key).text = str(value)
        yield tostring(element, encoding="unicode").encode(errors="xmlcharrefreplace")
    yield f"</{title}>".encode()
