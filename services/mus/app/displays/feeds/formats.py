"""The same rows as JSON, XML, CSV or lines of text."""

import codecs
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

import msgspec

from mus.app.displays.feeds.lettering import clipped, in_ascii, printable
from mus.app.displays.feeds.rows import NAME_KEYS, FeedRow
from mus.app.tournaments.spreadsheets.writing import to_csv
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
    rows: list[FeedRow]
    line: Callable[[FeedRow], str]


def render(sheet: Sheet, style: Style) -> bytes:
    keys = _chosen(sheet, style)
    rows = [_lettered(row, style) for row in sheet.rows]
    if style.format == "txt" and not style.keys:
        return _lines([sheet.line(row) for row in rows])
    cells = [[row[key] for key in keys] for row in rows]
    if style.format == "txt":
        return _lines([" ".join(map(str, values)) for values in cells])
    if style.format == "csv":
        # Programs read this one, and many would take the mark for part of the first key.
        return to_csv([keys, *cells]).removeprefix(codecs.BOM_UTF8)
    picked = [dict(zip(keys, values, strict=True)) for values in cells]
    return _xml(sheet.title, picked) if style.format == "xml" else msgspec.json.encode(picked)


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


def _lines(lines: list[str]) -> bytes:
    return "".join(f"{printable(line)}\n" for line in lines).encode()


def _xml(title: str, rows: list[FeedRow]) -> bytes:
    root = Element(title)
    for row in rows:
        element = SubElement(root, "row")
        for key, value in row.items():
            SubElement(element, key).text = str(value)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document
