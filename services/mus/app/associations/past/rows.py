"""Walk a sheet's rows: set titles and notes aside, and carry a date or a tournament downwards."""

import re
from collections.abc import Sequence
from typing import Literal

from babel.dates import get_month_names
from msgspec import Struct

from mus.app.associations.past.dates import year_in
from mus.app.associations.past.headings import read_result_heading, writes_year_first
from mus.app.associations.past.layout import ResultLayout, guess_result_layout, layout_under
from mus.app.associations.past.months import month_of
from mus.app.associations.past.scores import read_score
from mus.app.tournaments.entry_lists.cells import SheetRow, folded, is_blank, words
from mus.app.tournaments.entry_lists.files import SAMPLE
from mus.app.tournaments.entry_lists.joiners import is_joined
from mus.app.tournaments.entry_lists.wording import is_comment, is_remark

Aside = Literal["title", "header", "note"]

_HEADER_WITHIN = 30
_DITTO = frozenset(("id", "id.", "idem", "ditto", "dito", "berdin"))


class MatchRow(Struct, frozen=True):
    """A row that should be a result, with the date and tournament that hold for it."""

    row: SheetRow
    layout: ResultLayout
    date: str
    tournament: str
    width: int | None
    """How many cells its header has."""


class ResultSheet(Struct):
    title: str | None
    header: SheetRow | None
    layout: ResultLayout
    rows: Sequence[SheetRow]
    matches: list[MatchRow] = []
    aside: dict[int, Aside] = {}

    @property
    def year_first(self) -> bool:
        date = self.layout.date
        return bool(self.header and date is not None and writes_year_first(self.header[date]))


def find_results(rows: Sequence[SheetRow], title: str | None = None) -> ResultSheet | None:
    """Find a sheet's table of results, if it has one."""
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        if layout := layout_under(row, rows[at + 1 : SAMPLE]):
            return _walked(ResultSheet(title, row, layout, rows))
    if any(sum(map(bool, map(read_result_heading, row.filled))) > 2 for row in rows[:SAMPLE]):
        return None  # It has headings, and to guess would be to overrule them.
    guessed = guess_result_layout(rows[:SAMPLE])
    return _walked(ResultSheet(title, None, guessed, rows)) if guessed else None


def _walked(sheet: ResultSheet) -> ResultSheet:
    header, layout, above = sheet.header, sheet.layout, _Above(sheet.title or "")
    for at, row in enumerate(sheet.rows):
        if row is sheet.header:
            continue
        if sheet.header and row.number < sheet.header.number and not _has_score(row, layout):
            sheet.aside[row.number] = "title"
            above.note_title(row)
        elif again := _repeated_header(sheet.rows, at, layout):
            header, layout = row, again
            sheet.aside[row.number] = "header"
        elif _is_note(row, layout):
            sheet.aside[row.number] = "note"
        else:
            above.note(row, layout)
            if any(not is_blank(row[column]) for column in layout.match_columns):
                width = max(len(header.cells), max(layout.match_columns) + 1) if header else None
                sheet.matches.append(MatchRow(row, layout, above.date, above.tournament, width))
            else:
                sheet.aside[row.number] = "title"
    return sheet


def _has_score(row: SheetRow, layout: ResultLayout) -> bool:
    return len(row.filled) > 2 and read_score([row[at] for at in layout.score]) is not None


def _repeated_header(
    rows: Sequence[SheetRow], at: int, layout: ResultLayout
) -> ResultLayout | None:
    if not read_result_heading(rows[at][layout.score[0]]) and _has_score(rows[at], layout):
        return None
    return layout_under(rows[at], rows[at + 1 : at + _HEADER_WITHIN])


def _is_note(row: SheetRow, layout: ResultLayout) -> bool:
    """Whether a row is a remark, such as "Semi-finals" or "Total", and not part of a result."""
    first = row.filled[0]
    if is_comment(first) or words(first)[:1] in (["total"], ["totalt"], ["summa"], ["guztira"]):
        return sum(not is_blank(row[at]) for side in layout.sides for at in side) < 2
    if len(row.filled) > 1:
        return False
    column = row.cells.index(first)
    if column in (layout.date, layout.year):
        return not (re.search(r"\d", first) or month_of(folded(first)))
    return column in layout.match_columns and is_remark(first) and not is_joined(first)


class _Above:
    """What was last written in each column that may be left blank below."""

    def __init__(self, sheet: str) -> None:
        self._year_of_titles = year_in(sheet)
        self._day = self._month = self._year = self.tournament = ""
        self._dated = False

    def note_title(self, row: SheetRow) -> None:
        self._year_of_titles = self._year_of_titles or year_in(" ".join(row.filled))

    def note(self, row: SheetRow, layout: ResultLayout) -> None:
        year, month = _written(row, layout.year), _written(row, layout.month)
        if year not in ("", self._year):
            self._year, self._month, self._day = year, "", ""
        if month not in ("", self._month):
            self._month, self._day = month, ""
        self._day = _written(row, layout.date) or self._day
        self.tournament = _written(row, layout.tournament) or self.tournament
        self._dated = (layout.date, layout.year) != (None, None)

    @property
    def date(self) -> str:
        """The date's text. One without a year takes that of its column, tournament or title."""
        text = f"{self._day} {_month_in_words(self._month)}".strip()
        if _has_year(text):
            return text
        year = self._year or year_in(self.tournament) or self._year_of_titles
        if not text:
            return year if self._year or not self._dated else ""
        return f"{text} {year}".strip() if len(words(text)) > 1 or self._month else text


def _has_year(text: str) -> bool:
    """Whether it has a long number, or more short ones than a day and a month need."""
    short = len(re.findall(r"\d+", text)) + any(map(month_of, words(text)))
    return short > 2 or bool(re.search(r"\d{4}", text))


def _written(row: SheetRow, column: int | None) -> str:
    cell = "" if column is None else row[column]
    return "" if (is_blank(cell) and "?" not in cell) or folded(cell) in _DITTO else cell


def _month_in_words(cell: str) -> str:
    """A number under the heading "Month" cannot be a day."""
    names = get_month_names("wide", locale="en") if cell.isdecimal() else {}
    return names.get(int(cell), cell) if names else cell
