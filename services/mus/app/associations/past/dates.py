"""Read dates as people write them, and settle whether the day or the month comes first."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

from mus.app.associations.past.months import is_weekday, month_of
from mus.app.tournaments.entry_lists.cells import words

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")

Readings = Mapping[DateOrder, date]
"""What a text means in each order in which it is a date at all."""

FIRST_YEAR = 1900
_FIRST_SHORT_YEAR = 1950
_SERIALS = range(20_000, 60_000)
"""A spreadsheet's count of days, which a date cell shows once it has lost its format."""

_DAY_ZERO = date(1899, 12, 30)
_TIME = re.compile(r"(?:T|\b)\d\d?[:h]\d\d\b.*|T\d\d:.*")
_FILLERS = frozenset(
    """de del of the le den st nd rd th er o a e an ean n ko eko at las kl ano ar
    year""".split()  # noqa: SIM905
)


def read_date(text: str, this_year: int) -> Readings:
    """A month or a year alone counts as its first day."""
    parts = words(_TIME.sub("", text))
    numbers = [part for part in parts if part.isdecimal()]
    names = [part for part in parts if not part.isdecimal() and part not in _FILLERS]
    # "mar" is both Tuesday and March.
    months = [name for name in names if month_of(name)][-1:]
    if not all(name in months or is_weekday(name) for name in names):
        return {}
    if not months and len(numbers) == 3 and len(numbers[0]) < 4:
        return _in_each_order(numbers, this_year)
    month = month_of(months[0]) if months else None
    day = _with_month(month, numbers, this_year) if month else _year_first(numbers, this_year)
    return dict.fromkeys(ORDERS, day) if day else {}


def orders_that_fit(dates: Iterable[Readings], *, year_first: bool) -> list[DateOrder]:
    """The orders in which every date can be read, leaving aside what is no date in any.

    Unless `year_first` is usual in the file's language, 25/03/24 is not taken for 2025.
    """
    fitting = set(ORDERS).intersection(*filter(None, dates))
    usual = fitting if year_first else fitting - {"ymd"}
    return [order for order in ORDERS if order in (usual or fitting)]


def year_in(text: str) -> str:
    """The year in a title such as "Fiestas 2019"; empty if it has none."""
    found = re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", text)
    return found[0] if found else ""


def _in_each_order(numbers: Sequence[str], this_year: int) -> Readings:
    readings = {}
    for order in ORDERS:
        year, month, day = (numbers[order.index(part)] for part in "ymd")
        if found := _date(year, month, day, this_year):
            readings[order] = found
    return readings


def _with_month(month: int, numbers: Sequence[str], this_year: int) -> date | None:
    match numbers:
        case [year] if len(year) == 4:
            return _date(year, str(month), "1", this_year)
        case [year, day] if len(year) == 4:
            return _date(year, str(month), day, this_year)
        case [day, year]:
            return _date(year, str(month), day, this_year)
    return None


def _year_first(numbers: Sequence[str], this_year: int) -> date | None:
    """Read digits whose order leaves no doubt."""
    match numbers:
        case [digits] if len(digits) == 8:
            return _date(digits[:4], digits[4:6], digits[6:], this_year)
        case [digits] if len(digits) == 5 and int(digits) in _SERIALS:
            return _DAY_ZERO + timedelta(int(digits))
        case [year, *rest] if len(year) == 4 and len(rest) < 3:
            month, day = (*rest, "1", "1")[:2]
            return _date(year, month, day, this_year)
        case [month, year] if len(year) == 4:
            return _date(year, month, "1", this_year)
    return None


def _date(year: str, month: str, day: str, this_year: int) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    full, first = int(year), FIRST_YEAR
    if len(year) == 2:
        full, first = this_year - (this_year - full) % 100, _FIRST_SHORT_YEAR
    with suppress(ValueError):
        return date(full, int(month), int(day)) if full >= first else None
    return None
