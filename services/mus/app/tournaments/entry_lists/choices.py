"""Read a list as its organiser says: with columns taken as the reserve, the group or the club."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.app.tournaments.entry_lists.bars import find_bars_header, read_bars
from mus.app.tournaments.entry_lists.cells import (
    SheetRow,
    column_letter,
    folded,
    is_blank,
    without_contacts,
)
from mus.app.tournaments.entry_lists.entries import (
    Findings,
    ListedPair,
    SheetColumn,
    UsedColumn,
    cell_text,
)
from mus.app.tournaments.entry_lists.grid import read_grid, struck_through
from mus.app.tournaments.entry_lists.groups import group_numbers
from mus.app.tournaments.entry_lists.layout import find_header
from mus.app.tournaments.entry_lists.own_sheets import BOOK_COLUMNS, find_own_header, read_own_sheet
from mus.rules.refusal import Refusal


class ListChoices(Struct, frozen=True, kw_only=True):
    """What the organiser says of a list. Each column is given by its letter or its heading."""

    reserve: str | None = None
    group: str | None = None
    club: str | None = None
    without_players: bool = False
    """Whether a pair may be listed by its name alone."""

    @property
    def columns(self) -> dict[str, str]:
        given = {"reserve": self.reserve, "group": self.group, "club": self.club}
        return {role: column for role, column in given.items() if column}


AS_IT_READS = ListChoices()


def read_as_chosen(rows: Sequence[SheetRow], choices: ListChoices, *, delimited: bool) -> Findings:
    """Read the rows without the chosen columns, so that none is taken for a player; add those."""
    if own := find_own_header(rows):
        return read_own_sheet(own, rows)
    read = read_bars if choices.without_players else read_grid
    if not choices.columns:
        return read(rows, delimited=delimited)
    header = find_header(rows) or (find_bars_header(rows) if choices.without_players else None)
    columns = {role: _find(name, header, rows) for role, name in choices.columns.items()}
    if len({*columns.values()}) < len(columns):
        raise Refusal("ambiguous_columns", "one column cannot be taken as two things")
    rest = [_blanked(row, columns) for row in rows]
    findings = read([row for row in rest if row.filled], delimited=delimited)
    findings.skipped |= {row.number: "no_players" for row in rest if not row.filled}
    by_number = {row.number: row for row in rows}
    findings.entries = _completed(findings.entries, by_number, columns)
    _describe(findings, by_number.get(findings.header_row or 0), columns)
    return findings


def no_such_column(name: str) -> Refusal:
    return Refusal("no_such_column", "the list has no column {name}", name=name[:60])


def _find(name: str, header: SheetRow | None, rows: Sequence[SheetRow]) -> int:
    letters = [column_letter(at) for at in range(max((len(row.cells) for row in rows), default=0))]
    headings = [folded(cell) for cell in header.cells] if header else []
    for known, sought in ((letters, name), (headings, folded(name)), (letters, name.upper())):
        if known.count(sought) == 1:
            return known.index(sought)
    raise no_such_column(name)


def _blanked(row: SheetRow, columns: Mapping[str, int]) -> SheetRow:
    cells = ("" if at in columns.values() else cell for at, cell in enumerate(row.cells))
    return replace(row, cells=tuple(cells))


def _completed(
    entries: Sequence[ListedPair], rows: Mapping[int, SheetRow], columns: Mapping[str, int]
) -> list[ListedPair]:
    noted = {role: at for role, at in columns.items() if role in BOOK_COLUMNS}
    public = {role: at for role, at in columns.items() if role not in noted}
    cells = [{role: _cell(rows[it.row], at) for role, at in public.items()} for it in entries]
    groups = group_numbers(
        {it.row: own.get("group") for it, own in zip(entries, cells, strict=True)}
    )
    return [
        replace(
            entry,
            reserve=own.get("reserve"),
            club=own.get("club", entry.club),
            group=groups.get(entry.row),
            notes={
                key: cell_text(rows[entry.row][at], entry.row) or "" for key, at in noted.items()
            },
        )
        for entry, own in zip(entries, cells, strict=True)
    ]


def _cell(row: SheetRow, column: int) -> str | None:
    if column in row.struck and row[column]:
        raise struck_through(row)
    text = cell_text(without_contacts(row[column]), row.number)
    return None if text is None or is_blank(text) else text


def _describe(findings: Findings, header: SheetRow | None, columns: Mapping[str, int]) -> None:
    displaced = [each for each in findings.columns if each.role in columns]
    findings.ignored_columns += [SheetColumn(each.column, each.heading) for each in displaced]
    findings.columns = [each for each in findings.columns if each not in displaced]
    for role, at in columns.items():
        heading = without_contacts(header[at])[:60] if header else ""
        findings.columns.append(UsedColumn(column_letter(at), heading or None, role))
    for listed in (findings.columns, findings.ignored_columns):
        listed.sort(key=lambda each: (len(each.column), each.column))
