"""Open a file, and find the tables of results in it."""

from collections.abc import Sequence

from mus.app.associations.past.rows import ResultSheet, find_results
from mus.app.tournaments.entry_lists.delimited import ALIGNED, SEPARATORS, Line, check_quotes, split
from mus.app.tournaments.entry_lists.files import SAMPLE, ListFile, read_lines_of, text_file
from mus.app.tournaments.entry_lists.limits import FileLimits
from mus.app.tournaments.entry_lists.workbook import is_archive, read_sheets
from mus.rules.refusal import Refusal, RowTexts, quoting

LIMITS = FileLimits(
    upload=4 * 2**20, unpacked=32 * 2**20, xml_tags=2_000_000, sheets=60, rows=25_000
)


def open_results(data: bytes) -> tuple[list[ResultSheet], ListFile]:
    LIMITS.check_upload(data)
    sheets, file = _open_workbook(data) if is_archive(data) else _open_text(data)
    if not any(sheet.matches for sheet in sheets):
        raise Refusal(
            "no_results",
            "no results were found: put them under headings such as "
            "Date, Tournament, Pair 1, Pair 2, Score",
        )
    return sheets, file


def _open_workbook(data: bytes) -> tuple[list[ResultSheet], ListFile]:
    """Every sheet with results is read, since clubs keep one for each year."""
    sheets = read_sheets(data, LIMITS)
    LIMITS.check_rows(sum(map(len, sheets.values())))
    found = {
        title: find_results(rows, title)
        or _in_lines([(row.number, row[0]) for row in rows], title)[0]
        for title, rows in sheets.items()
    }
    ignored = tuple(title for title, sheet in found.items() if sheet is None)
    return list(filter(None, found.values())), ListFile(format="xlsx", ignored_sheets=ignored)


def _open_text(data: bytes) -> tuple[list[ResultSheet], ListFile]:
    lines, encoding = read_lines_of(data, LIMITS)
    sheet, separator = _in_lines(lines)
    if sheet is None:  # Lines that were pasted into one column are saved in quotation marks.
        sheet, separator = _in_lines([(row.number, row[0]) for row in split(lines, "\0")])
    return [sheet] if sheet else [], text_file(encoding, separator)


def _in_lines(
    lines: Sequence[Line], title: str | None = None
) -> tuple[ResultSheet | None, str | None]:
    for separator in (*SEPARATORS, ALIGNED):
        if find_results(split(lines[:SAMPLE], separator)):
            with quoting(RowTexts(dict(lines))):
                check_quotes(lines, separator)
            return find_results(split(lines, separator), title), separator
    return None, None
