"""Read an entry list, in whatever shape its author keeps it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from mus.app.tournaments.entry_lists.cells import SheetRow, is_wording, mostly, row_of
from mus.app.tournaments.entry_lists.chat import read_lines, without_senders
from mus.app.tournaments.entry_lists.choices import (
    AS_IT_READS,
    ListChoices,
    no_such_column,
    read_as_chosen,
)
from mus.app.tournaments.entry_lists.delimited import (
    ALIGNED,
    SEPARATORS,
    Line,
    check_quotes,
    split,
)
from mus.app.tournaments.entry_lists.entries import (
    Findings,
    ListedPair,
    SheetColumn,
    Skip,
    UsedColumn,
    check_entries,
    no_pairs,
    pair_key,
)
from mus.app.tournaments.entry_lists.files import (
    SAMPLE,
    ListFile,
    read_lines_of,
    row_texts,
    text_file,
)
from mus.app.tournaments.entry_lists.headless import body_of
from mus.app.tournaments.entry_lists.joiners import is_joined
from mus.app.tournaments.entry_lists.layout import find_header
from mus.app.tournaments.entry_lists.limits import LIST_LIMITS, MAX_UPLOAD
from mus.app.tournaments.entry_lists.wording import is_personal
from mus.app.tournaments.entry_lists.workbook import is_archive, read_sheets
from mus.rules.refusal import Refusal, RowTexts, quoting

__all__ = ["MAX_UPLOAD", "ListedPair", "Roster", "pair_key", "read_roster"]


class SkippedRow(Struct, frozen=True):
    row: int
    reason: Skip


class ListReading(ListFile, frozen=True, kw_only=True):
    """How a file was read. It quotes headings, and nothing else that was left out."""

    header_row: int | None
    columns: list[UsedColumn]
    ignored_columns: list[SheetColumn]
    skipped_rows: list[SkippedRow]


class Roster(Struct, frozen=True):
    entries: tuple[ListedPair, ...]
    reading: ListReading
    source: RowTexts


def read_roster(data: bytes, choices: ListChoices = AS_IT_READS, *, alone: bool = False) -> Roster:
    """Read every pair of the list, or refuse it and name the row at fault.

    With `alone`, an entry book's rows may have one player.
    """
    LIST_LIMITS.check_upload(data)
    with quoting(RowTexts(numbered=is_archive(data))) as source:
        findings, file = (_read_workbook if is_archive(data) else _read_text)(data, source, choices)
        check_entries(findings, alone=alone)
    return Roster(tuple(findings.entries), _reading(findings, file), source)


def _read_text(data: bytes, source: RowTexts, choices: ListChoices) -> tuple[Findings, ListFile]:
    lines, encoding = read_lines_of(data, LIST_LIMITS)
    findings, separator = _read_lines_or_grid(_unwrapped(without_senders(lines)), source, choices)
    return findings, text_file(encoding, separator)


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Unquote lines that were pasted into one column of a spreadsheet, and saved from there."""
    for separator in (";", ","):
        rows = split(lines[:SAMPLE], separator)
        quoted = any(line.startswith('"') for _, line in lines[:SAMPLE])
        if quoted and all(len(row.cells) == 1 for row in rows) and not _separator(lines):
            return [(row.number, row[0]) for row in split(lines, "\0")]
    return lines


def _read_lines_or_grid(
    lines: Sequence[Line], source: RowTexts, choices: ListChoices
) -> tuple[Findings, str | None]:
    source.rows = dict(lines)
    separator = _separator(lines)
    if separator is None:
        return _read_plain_lines(lines, choices), None
    check_quotes(lines, separator)
    rows = split(lines, separator)
    if any(line.count('"') % 2 for _, line in lines):  # A cell may span lines.
        source.rows = row_texts(rows)
    return read_as_chosen(rows, choices, delimited=True), separator


def _read_plain_lines(lines: Sequence[Line], choices: ListChoices) -> Findings:
    if column := next(iter(choices.columns.values()), None):
        raise no_such_column(column)
    if not choices.without_players:
        return read_lines(lines)
    rows = (row_of(number, [line]) for number, line in lines)
    return read_as_chosen([row for row in rows if row.filled], choices, delimited=False)


def _separator(lines: Sequence[Line]) -> str | None:
    grids = {one: split(lines[:SAMPLE], one) for one in (*SEPARATORS, ":", ALIGNED)}
    for separator, rows in grids.items():
        if find_header(rows) and _has_columns(rows, separator):
            return separator
    for separator in SEPARATORS:
        body = body_of(grids[separator])
        # In "Etxeberria, Iñaki y Muñoz, Begoña" the commas part no columns.
        prose = separator == "," and mostly(is_joined(", ".join(row.filled)) for row in body)
        if mostly(len(row.cells) > 1 for row in body) and not prose:
            return separator
    return None


def _has_columns(rows: Sequence[SheetRow], separator: str) -> bool:
    """Whether the separator makes columns. A colon or a run of spaces must be in most rows."""
    return separator in SEPARATORS or mostly(len(row.cells) > 1 for row in rows)


def _read_workbook(
    data: bytes, source: RowTexts, choices: ListChoices
) -> tuple[Findings, ListFile]:
    sheets = read_sheets(data, LIST_LIMITS)
    title = _sheet_of_the_list(sheets)
    others = tuple(other for other in sheets if other != title)
    findings = _read_sheet(sheets[title], source, choices)
    return findings, ListFile(format="xlsx", sheet=title, ignored_sheets=others)


def _read_sheet(rows: list[SheetRow], source: RowTexts, choices: ListChoices) -> Findings:
    LIST_LIMITS.check_rows(len(rows))
    if all(len(row.filled) == 1 and row[0] and not (row.struck or row.hidden) for row in rows):
        lines = without_senders([(row.number, row[0]) for row in rows])
        return _read_lines_or_grid(lines, source, choices)[0]
    source.rows = row_texts(rows)
    return read_as_chosen(rows, choices, delimited=False)


def _sheet_of_the_list(sheets: dict[str, list[SheetRow]]) -> str:
    headed = [title for title, rows in sheets.items() if find_header(rows)]
    titles = headed or [title for title, rows in sheets.items() if _names_pairs(rows)] or [*sheets]
    if not titles:
        raise no_pairs()
    if len(titles) > 1:
        raise Refusal(
            "ambiguous_sheets",
            "the list could be on sheet {one} or on sheet {other}: hide or remove all but one",
            one=titles[0],
            other=titles[1],
        )
    return titles[0]


def _names_pairs(rows: list[SheetRow]) -> bool:
    """Whether a sheet looks like a list of pairs. A list with a mistake in it still does."""
    worded = ([cell for cell in row.filled if is_wording(cell)] for row in body_of(rows[:SAMPLE]))
    return mostly(
        sum(map(is_personal, cells)) > 1 or any(map(is_joined, cells)) for cells in worded
    )


def _reading(findings: Findings, file: ListFile) -> ListReading:
    return ListReading(
        **asdict(file),
        header_row=findings.header_row,
        columns=findings.columns,
        ignored_columns=findings.ignored_columns,
        skipped_rows=[SkippedRow(*skipped) for skipped in sorted(findings.skipped.items())],
    )
