"""Read the visible sheets of an xlsx workbook as rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from msgspec.structs import replace

from mus.app.tournaments.entry_lists.cells import UNCALCULATED, SheetRow, row_of
from mus.app.tournaments.entry_lists.decoding import mend, unsupported
from mus.app.tournaments.entry_lists.limits import MAX_COLUMNS, FileLimits
from mus.rules.refusal import Malformed, Refusal, TooLarge

_LAST_ROW = 2**20
_FORMATTED_ROWS_PER_ROW = 4
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")
_OTHER_ARCHIVES = {
    "content.xml": "OpenDocument (.ods, .odt)",
    "word/document.xml": "Word",
    "xl/workbook.bin": "xlsb",
    "Index/Document.iwa": "Numbers",
}


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_sheets(data: bytes, limits: FileLimits) -> dict[str, list[SheetRow]]:
    """Read each sheet's rows that are not empty, by the sheet's title."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_kind(archive.namelist())
            _check_size(archive, limits)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            return _read(data, limits)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise Malformed(
            "unreadable_file", "the workbook is damaged or incomplete: save it again as xlsx or CSV"
        ) from error


def _check_kind(parts: list[str]) -> None:
    for part, kind in _OTHER_ARCHIVES.items():
        if part in parts:
            raise unsupported(kind)
    if "[Content_Types].xml" not in parts:
        raise unsupported("zip")


def _check_size(archive: zipfile.ZipFile, limits: FileLimits) -> None:
    """Refuse a workbook with too many bytes or tags to parse.

    The stated sizes can be trusted, since zipfile unpacks no more than those.
    """
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.unpacked:
        raise TooLarge(
            "workbook_too_large",
            "the workbook unpacks to more than {most} MB: copy the list alone into a new one",
            most=limits.unpacked // 2**20,
        )
    if sum(_count_tags(archive, part) for part in parts) > limits.xml_tags:
        raise TooLarge(
            "workbook_too_large",
            "the workbook has too many cells or styles: copy the list alone into a new one",
        )


def _count_tags(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> int:
    with archive.open(part) as content:
        return content.read(part.file_size).count(b"<")


def _read(data: bytes, limits: FileLimits) -> dict[str, list[SheetRow]]:
    # One reading gives what formulas came to, and only another says which cells are formulas.
    with closing(_open(data, values=True)) as book, closing(_open(data, values=False)) as source:
        if len(book.worksheets) > limits.sheets:
            raise TooLarge(
                "workbook_too_large", "the workbook has more than {most} sheets", most=limits.sheets
            )
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = {sheet.title: list(_rows(sheet, source[sheet.title], limits)) for sheet in visible}
    return {title: rows for title, rows in sheets.items() if rows}


def _open(data: bytes, *, values: bool) -> Any:
    from openpyxl import load_workbook  # Slow to import, and most processes never need it.

    return load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)


def _rows(sheet: Any, source: Any, limits: FileLimits) -> Iterator[SheetRow]:
    with sheet._get_source() as part:
        xml = part.read()
    hidden = _hidden_rows(xml)
    as_typed = _stored(source, limits) if _FORMULA.search(xml) else None
    for number, cells in _stored(sheet, limits):
        typed = next(as_typed)[1] if as_typed else cells
        texts = list(map(_text, cells, typed))
        while texts and not texts[-1]:
            texts.pop()
        if (row := row_of(number, texts)).filled:
            struck = frozenset(at for at in range(len(texts)) if _struck(cells[at]))
            yield replace(row, struck=struck, hidden=number in hidden)


def _hidden_rows(xml: bytes) -> set[int]:
    """Find the hidden rows in the sheet's XML.

    openpyxl gives them only outside read-only mode, where merged cells cost without bound.
    """
    tags = (found[1] for found in re.finditer(rb"<row ([^<>]*)>", xml))
    hidden = (tag for tag in tags if re.search(rb'\bhidden="(?:1|true)"', tag))
    return {int(found[1]) for tag in hidden if (found := re.search(rb'\br="(\d+)"', tag))}


def _stored(sheet: Any, limits: FileLimits) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Give the rows that the file holds, skipping the empty row that openpyxl puts in gaps."""
    sheet.reset_dimensions()  # Many programs state them wrongly.
    previous, count = None, 0
    for number, cells in enumerate(islice(sheet.iter_rows(max_col=MAX_COLUMNS), _LAST_ROW), 1):
        if cells is not previous:
            previous, count = cells, count + 1
            if count > _FORMATTED_ROWS_PER_ROW * limits.rows:
                raise limits.too_many_rows()
            yield number, cells


def _struck(cell: Any) -> bool:
    return bool(cell.value and cell.has_style and cell.font.strike)


def _text(cell: Any, as_typed: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if as_typed.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return mend(str(value).replace("_x000D_", " "))
