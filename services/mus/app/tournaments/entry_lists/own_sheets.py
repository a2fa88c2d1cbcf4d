"""Read back a list of pairs or an entry book that this server wrote.

Its headings say what every column is, so nothing is guessed, and no name is taken for a remark.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from mus.app.tournaments.entry_lists.cells import SheetRow, column_letter, without_contacts
from mus.app.tournaments.entry_lists.entries import (
    Findings,
    ListedPair,
    SheetColumn,
    Skip,
    UsedColumn,
    cell_text,
    seed_in,
)
from mus.app.tournaments.entry_lists.grid import refuse_set_aside
from mus.app.tournaments.entry_lists.groups import group_numbers
from mus.app.tournaments.entry_lists.own_words import column_named, meaning_of
from mus.app.tournaments.entry_lists.wording import is_comment

PAIR_COLUMNS = ("pair_name", "player1", "player2", "club", "seed", "reserve", "group")
BOOK_COLUMNS = ("contact", "paid", "present", "status", "plays_with")

_HEADER_WITHIN = 50
_DEFUSED = re.compile(r"""(^|;)'(?="*\s*[=+\-@＝＋－＠])""")
_TOTALS = ("total", "totals", "totalt", "guztira", "summa")


def find_own_header(rows: Sequence[SheetRow]) -> SheetRow | None:
    headers = (row for row in rows[:_HEADER_WITHIN] if _columns(row).keys() >= {*PAIR_COLUMNS})
    return next(headers, None)


def read_own_sheet(header: SheetRow, rows: Sequence[SheetRow]) -> Findings:
    columns, findings = _columns(header), Findings(header_row=header.number, exact=True)
    groups: dict[int, str | None] = {}
    for row in rows[: rows.index(header)]:
        findings.skipped[row.number] = "title"
    for row in rows[rows.index(header) + 1 :]:
        cells = {column: _DEFUSED.sub(r"\1", row[at]) for column, at in columns.items()}
        if why := _why_skipped(row, cells):
            findings.skipped[row.number] = why
            continue
        refuse_set_aside(row, columns.values())
        findings.entries.append(_entry(row.number, cells))
        groups[row.number] = cell_text(cells["group"], row.number)
    numbers = group_numbers(groups)
    findings.entries = [replace(it, group=numbers.get(it.row)) for it in findings.entries]
    _describe(findings, header, columns)
    return findings


def _columns(row: SheetRow) -> dict[str, int]:
    found = ((column_named(cell), at) for at, cell in enumerate(row.cells))
    return {column: at for column, at in found if column}


def _why_skipped(row: SheetRow, cells: dict[str, str]) -> Skip | None:
    if _columns(row).keys() >= {*PAIR_COLUMNS}:
        return "header"
    if meaning_of(cells.get("status", "")) in ("withdrawn", "cancelled"):
        return "left"
    names = [cells[column] for column in PAIR_COLUMNS[:3] if cells[column]]
    if len(row.filled) == 1 and is_comment(row.filled[0]):
        return "comment"
    if names and names[0].casefold().partition(" ")[0].rstrip(":") in _TOTALS:
        return None if any(map(str.isalpha, cells["player2"])) else "footer"
    return None if names else "no_players"


def _entry(row: int, cells: dict[str, str]) -> ListedPair:
    def text(column: str) -> str | None:
        """The cell, once it is known to be sound. Even a dash is somebody's name here."""
        cell = without_contacts(cells[column])
        cell_text(cell, row)
        return cell or None

    return ListedPair(
        row,
        tuple(filter(None, map(text, ("player1", "player2")))),
        text("pair_name"),
        text("club"),
        seed_in(cells["seed"], row),
        text("reserve"),
        notes={column: cell_text(cells.get(column, ""), row) or "" for column in BOOK_COLUMNS},
    )


def _describe(findings: Findings, header: SheetRow, columns: dict[str, int]) -> None:
    roles = {at: column.removeprefix("pair_") for column, at in columns.items()}
    for at, heading in enumerate(header.cells):
        column = column_letter(at), without_contacts(heading)[:60] or None
        if at in roles:
            findings.columns.append(UsedColumn(*column, roles[at]))
        elif heading:
            findings.ignored_columns.append(SheetColumn(*column))
