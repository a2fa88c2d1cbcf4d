"""What reading any uploaded file begins with, whether it lists pairs or results."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from mus.app.tournaments.entry_lists.cells import SheetRow
from mus.app.tournaments.entry_lists.decoding import decode
from mus.app.tournaments.entry_lists.delimited import Line, lines_of
from mus.app.tournaments.entry_lists.limits import FileLimits

FileKind = Literal["lines", "csv", "tsv", "xlsx"]

SAMPLE = 200
"""The lines that a separator is chosen by."""

_KINDS: dict[str | None, FileKind] = {None: "lines", "\t": "tsv"}


class ListFile(Struct, frozen=True, kw_only=True):
    """What kind of file a list came in."""

    format: FileKind
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    ignored_sheets: tuple[str, ...] = ()


def text_file(encoding: str, separator: str | None) -> ListFile:
    return ListFile(format=_KINDS.get(separator, "csv"), encoding=encoding, separator=separator)


def read_lines_of(data: bytes, limits: FileLimits) -> tuple[list[Line], str]:
    """Give a text file's numbered lines, and the name of its encoding."""
    text, encoding = decode(data)
    lines = lines_of(text)
    while lines and not lines[-1][1].strip(" \t;,"):  # Spreadsheets save rows that once were used.
        lines.pop()
    limits.check_rows(len(lines))
    return lines, encoding


def row_texts(rows: Sequence[SheetRow]) -> dict[int, str]:
    return {row.number: " | ".join(row.filled) for row in rows}
