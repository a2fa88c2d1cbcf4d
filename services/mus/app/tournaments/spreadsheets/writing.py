"""Rows as files for a spreadsheet. Text stays text, and the same rows give the same bytes."""

import codecs
import csv
import io
import marshal
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from mus.app.core.archives import TimelessZip
from mus.app.core.slices import in_thread, sliced
from mus.app.tournaments.spreadsheets.library import import_openpyxl

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Cell = str | int | float | None

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]\s]+")
_EPOCH = datetime(1980, 1, 1, tzinfo=UTC)  # The earliest that a zip file can state.
_WIDEST = 50


def csv_file(rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """Write UTF-8 CSV, with the byte-order mark without which Excel misreads accents."""
    yield codecs.BOM_UTF8
    yield from csv_lines(rows)


def csv_lines(rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    line = io.StringIO()
    writer = csv.writer(line)
    for row in rows:
        writer.writerow([_defused(cell) for cell in row])
        yield line.getvalue().encode()
        line.seek(0)
        line.truncate()


def to_xlsx(title: str, rows: Iterable[Sequence[Cell]]) -> bytes:
    """Write a workbook of one sheet, whose first row is the header."""
    # Slow to import, and most processes never need it.
    book = in_thread(import_openpyxl).Workbook(write_only=True)
    sheet = book.create_sheet(_sheet_title(title))
    # Widths come first in the file. Rows wait as bytes, which the garbage collector ignores.
    kept, longest = list[bytes](), Counter[int]()
    for row in sliced(rows):
        kept.append(marshal.dumps(tuple(row)))
        for at, value in enumerate(row):
            longest[at] = max(longest[at], len(str(value or "")))
    _lay_out(sheet, longest)
    for number, row in enumerate(sliced(map(marshal.loads, kept))):
        sheet.append([_cell(sheet, value, heading=number == 0) for value in row])
    return _timeless(book)


def _defused(cell: Cell) -> Cell:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    # Where the semicolon is the separator, as in Spain, one in a name begins a new cell.
    return ";".join(
        f"'{part}" if _FORMULA.match(part.lstrip('"')) else part for part in cell.split(";")
    )


def _sheet_title(title: str) -> str:
    allowed = _NOT_IN_A_TITLE.sub(" ", _NOT_IN_XML.sub("", title)).strip()
    # Excel allows 31 UTF-16 units.
    return allowed.encode("utf-16-le")[:62].decode("utf-16-le", "ignore").strip("' ") or "Mus"


def _lay_out(sheet: Any, longest: Mapping[int, int]) -> None:
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "A2"
    for at, length in longest.items():
        sheet.column_dimensions[get_column_letter(at + 1)].width = min(length + 3, _WIDEST)


def _cell(sheet: Any, value: Cell, *, heading: bool) -> Any:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", value))
    cell.data_type = "s"  # Left alone, openpyxl takes "=1+1" for a formula, "#N/A" for an error.
    if _FORMULA.match(value):
        cell.quotePrefix = True  # So that it is still text after the cell is edited.
    if heading:
        cell.font = Font(bold=True)
    return cell


def _timeless(book: Any) -> bytes:
    """Save a workbook without timestamps, which would give each download another ETag."""
    from openpyxl.writer.excel import ExcelWriter

    book.properties.created = book.properties.modified = _EPOCH.replace(tzinfo=None)
    timeless = io.BytesIO()
    with TimelessZip(timeless, "w") as archive:
        ExcelWriter(book, archive).write_data()
    return timeless.getvalue()
