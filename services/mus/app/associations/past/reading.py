"""Read a file of past results. Each row becomes a result, a fault with its cause, or a title."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from msgspec import Struct

from mus.app.associations.past.dates import ORDERS, DateOrder, Readings, orders_that_fit, read_date
from mus.app.associations.past.results import ListedResult, result_in, score_in
from mus.app.associations.past.rows import MatchRow, ResultSheet
from mus.app.associations.past.scores import ScoreOrder, order_shown_by
from mus.app.associations.past.sheets import open_results
from mus.app.tournaments.entry_lists.files import ListFile, row_texts
from mus.rules.refusal import Refusal, RowTexts


class ResultChoices(Struct, frozen=True, kw_only=True):
    date_order: DateOrder | None = None
    score_order: ScoreOrder | None = None
    skip_unreadable: bool = False


class ResultsFile(Struct, frozen=True):
    results: list[ListedResult]
    faults: list[Refusal]
    """Each has the parameter `row`, and in a workbook `sheet`."""

    sheets: list[ResultSheet]
    file: ListFile
    date_order: DateOrder | None
    score_order: ScoreOrder | None
    """Either order is None if no row depends on it."""


def read_results(data: bytes, choices: ResultChoices, today: date) -> ResultsFile:
    """Refuse the file at its first unreadable row, unless the choice is to list those."""
    sheets, file = open_results(data)
    texts = {match.date for sheet in sheets for match in sheet.matches}
    dates = {text: read_date(text, today.year) for text in texts}
    date_order = _date_order(sheets, dates, choices.date_order)
    score_order = _score_order(sheets, choices.score_order)
    results, faults = [], []
    for sheet in sheets:
        source = source_of(sheet)
        for match in sheet.matches:
            try:
                day = _day(match, dates[match.date].get(date_order or "dmy"), today)
                results.append(result_in(match, sheet.title, day, score_order))
            except Refusal as fault:
                faults.append(_placed(fault, sheet, source))
                if not choices.skip_unreadable:
                    raise
                fault.__traceback__ = None
    return ResultsFile(results, faults, sheets, file, date_order, score_order)


def source_of(sheet: ResultSheet) -> RowTexts:
    return RowTexts(row_texts(sheet.rows), numbered=True)


def _placed(refusal: Refusal, sheet: ResultSheet, source: RowTexts) -> Refusal:
    refusal.source = source
    if sheet.title is not None:
        refusal.params["sheet"] = sheet.title
    return refusal


def _matches(sheets: Sequence[ResultSheet]) -> Iterator[tuple[ResultSheet, MatchRow]]:
    return ((sheet, match) for sheet in sheets for match in sheet.matches)


def _day(match: MatchRow, day: date | None, today: date) -> date:
    row = match.row.number
    if not match.date:
        raise Refusal("missing_date", "row {row} has no date: give at least the year", row=row)
    if day is None:
        raise Refusal(
            "unreadable_date",
            "row {row} has a date that cannot be read, “{text}”: write it as 2019-03-25",
            row=row,
            text=match.date[:60],
        )
    if day > today + timedelta(days=1):  # Somewhere it is tomorrow already.
        raise Refusal("future_date", "row {row} has a date in the future", row=row)
    return day


def _date_order(
    sheets: Sequence[ResultSheet], dates: dict[str, Readings], chosen: DateOrder | None
) -> DateOrder | None:
    """One order holds for a whole file. If its dates allow two, or no single one, ask."""
    if all(_is_plain(readings, ORDERS) for readings in dates.values()):
        return None
    if chosen:
        return chosen
    fitting = orders_that_fit(dates.values(), year_first=any(it.year_first for it in sheets))
    offered = fitting or [order for order in ORDERS if any(order in it for it in dates.values())]
    for sheet, match in _matches(sheets):
        if not _is_plain(readings := dates[match.date], offered):
            question = Refusal(
                "ambiguous_date",
                "the date “{text}” in row {row} does not show the order of day and month: "
                "set date_order to one of {choices}",
                row=match.row.number,
                text=match.date[:60],
                choices=", ".join(offered),
                readings={it: readings[it].isoformat() for it in offered if it in readings},
            )
            raise _placed(question, sheet, source_of(sheet))
    return fitting[0]


def _is_plain(readings: Readings, orders: Sequence[DateOrder]) -> bool:
    return len({readings.get(order) for order in orders}) == 1


def _score_order(sheets: Sequence[ResultSheet], chosen: ScoreOrder | None) -> ScoreOrder | None:
    """Who won depends on it, so it is asked for unless the file shows it."""
    scores = [(*each, score) for each in _matches(sheets) if (score := score_in(each[1]))]
    for sheet, match, score in scores:
        day, month = score.games
        if not score.was_date or day == month or match.layout.winner_first:
            continue
        if order := chosen or order_shown_by(score for _, _, score in scores):
            return order
        question = Refusal(
            "ambiguous_score",
            "the score in row {row} was turned into a date, and may have been {one} or {other}: "
            "set score_order to day_first or month_first",
            row=match.row.number,
            one=f"{day}-{month}",
            other=f"{month}-{day}",
        )
        raise _placed(question, sheet, source_of(sheet))
    return None
