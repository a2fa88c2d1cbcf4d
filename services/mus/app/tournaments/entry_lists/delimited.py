"""Split text that has a separator between its cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from mus.app.tournaments.entry_lists.cells import SheetRow, row_of
from mus.rules.refusal import Malformed

SEPARATORS = ("\t", ";", "|", ",")
"""The less often one occurs in a name, the earlier it is tried."""

ALIGNED = "  "
"""Columns lined up with spaces."""

Line = tuple[int, str]


def lines_of(text: str) -> list[Line]:
    return list(enumerate(re.split("\r{0,2}\n|[\r\u2028\u2029]", text), 1))


def split(lines: Sequence[Line], separator: str) -> list[SheetRow]:
    """Split the lines into rows of cells, leaving out the empty rows."""
    rows: Iterable[SheetRow]
    if separator == ALIGNED:
        rows = (row_of(number, re.split(r" {2,}", line.strip())) for number, line in lines)
    else:
        try:
            rows = list(_records(lines, separator))
        except csv.Error:
            rows = (row_of(number, _loosely(line, separator)) for number, line in lines)
    return [row for row in rows if row.filled]


def check_quotes(lines: Sequence[Line], separator: str) -> None:
    """Refuse a quotation mark that opens a cell and is never closed."""
    if separator == ALIGNED:
        return
    try:
        list(_records(lines, separator))
    except csv.Error:
        for number, line in lines:
            if line.count('"') % 2:
                raise Malformed(
                    "unclosed_quote", "row {row} has a quotation mark left open", row=number
                ) from None


def _records(lines: Sequence[Line], separator: str) -> Iterator[SheetRow]:
    texts = (line + "\n" for _, line in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    # A cell with line breaks is still one row in the spreadsheet that it came from.
    for (number, _), cells in zip(lines, reader, strict=False):
        yield row_of(number, cells)


def _loosely(line: str, separator: str) -> list[str]:
    """Split a line that is not valid CSV, keeping quotation marks such as a nickname's."""
    cells = re.findall(rf'( *"(?:[^"]|"")*" *|[^{separator}]*)[{separator}]', line + separator)
    return [_unquoted(cell.strip()) for cell in cells]


def _unquoted(cell: str) -> str:
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if quoted else cell
