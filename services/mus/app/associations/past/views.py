"""What an import, and its preview, answer with."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import asdict

from mus.app.associations.past.dates import DateOrder
from mus.app.associations.past.matching import Edition
from mus.app.associations.past.reading import ResultsFile
from mus.app.associations.past.results import ListedResult
from mus.app.associations.past.rows import Aside, ResultSheet
from mus.app.associations.past.scores import ScoreOrder
from mus.app.tournaments.entry_lists.cells import column_letter, without_contacts
from mus.app.tournaments.entry_lists.entries import SheetColumn, UsedColumn
from mus.app.tournaments.entry_lists.files import FileKind
from mus.rules.refusal import Refusal

SHOWN = 100


class RowAside(Struct, frozen=True):
    row: int
    reason: Aside


class UnreadableRow(Struct, frozen=True):
    sheet: str | None
    row: int
    code: str
    detail: str


class SheetReading(Struct, frozen=True):
    sheet: str | None
    header_row: int | None
    columns: list[UsedColumn]
    ignored_columns: list[SheetColumn]
    skipped_rows: list[RowAside]


class ResultsReading(Struct, frozen=True):
    format: FileKind
    encoding: str | None
    separator: str | None
    date_order: DateOrder | None
    score_order: ScoreOrder | None
    sheets: list[SheetReading]
    ignored_sheets: tuple[str, ...]


class ImportOutcome(Struct, frozen=True):
    number: int | None
    """None if nothing was stored."""

    added: int
    already_imported: int
    unreadable: list[UnreadableRow]
    reading: ResultsReading


class TournamentPreview(Struct, frozen=True):
    name: str
    day: date
    results: int
    new: bool


class ResultsPreview(ImportOutcome, frozen=True):
    tournaments: list[TournamentPreview]
    items: list[ListedResult]
    resembling: list[ListedResult]


def outcome_of(file: ResultsFile, number: int | None, added: int) -> ImportOutcome:
    kind = file.file
    reading = ResultsReading(
        *(kind.format, kind.encoding, kind.separator, file.date_order, file.score_order),
        sheets=[_reading_of(sheet) for sheet in file.sheets],
        ignored_sheets=kind.ignored_sheets,
    )
    unreadable = [_unreadable(fault) for fault in file.faults]
    return ImportOutcome(number, added, len(file.results) - added, unreadable, reading)


def preview_of(file: ResultsFile, editions: Sequence[Edition]) -> ResultsPreview:
    new = {id(result) for edition in editions for result in edition.results}
    outcome = outcome_of(file, None, len(new))
    tournaments = [
        TournamentPreview(it.name, min(r.day for r in it.results), len(it.results), not it.held)
        for it in editions
    ]
    return ResultsPreview(
        **asdict(outcome),
        tournaments=tournaments,
        items=[result for result in file.results if id(result) in new][:SHOWN],
        resembling=[result for edition in editions for result in edition.resembling][:SHOWN],
    )


def _unreadable(fault: Refusal) -> UnreadableRow:
    sheet, row = fault.params.get("sheet"), int(str(fault.params["row"]))
    return UnreadableRow(None if sheet is None else str(sheet), row, fault.code, fault.detail)


def _reading_of(sheet: ResultSheet) -> SheetReading:
    header, roles = sheet.header, sheet.layout.roles
    filled = {at for match in sheet.matches for at, cell in enumerate(match.row.cells) if cell}

    def column(at: int) -> tuple[str, str | None]:
        return column_letter(at), (without_contacts(header[at])[:60] if header else "") or None

    return SheetReading(
        sheet.title,
        header.number if header else None,
        [UsedColumn(*column(at), role) for at, role in sorted(roles.items())],
        [SheetColumn(*column(at)) for at in sorted(filled - roles.keys())],
        [RowAside(*each) for each in sheet.aside.items()],
    )
