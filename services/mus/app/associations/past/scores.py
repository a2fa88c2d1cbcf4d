"""Read a match's score, also after a spreadsheet has taken it for a date or a time."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from mus.app.associations.past.months import languages_of, month_of
from mus.app.tournaments.entry_lists.cells import folded

ScoreOrder = Literal["day_first", "month_first"]

_WALKOVER = re.compile(r"\(?\b(?:w[./]?o\b\.?|walk-?over|forfait|incomparecencia)\)?")
_QUOTED = re.compile(r"""^(?:'|=?")|"$""")
_TYPED = re.compile(r"(\d\d?) ?(?:[-‐‑–—−:/x]|a|to|eta|till|mot) ?(\d\d?)")
_GAMES = re.compile(r"(\d\d?)(?:[.,]0+)?")
_AS_TIME = re.compile(r"(\d\d?):(\d\d)(?::00)?(?: ?(a)\.? ?m\.?)?")
_AS_LOCAL_DATE = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](?:20)?[1-9]\d")
_AS_ISO_DATE = re.compile(r"(20\d\d)-(\d\d)-(\d\d)(?: 00:00:00)?")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/ .]+([a-z]+)\.?")
_MONTH_AND_DAY = re.compile(r"([a-z]+)[-/ .]+(\d\d?)")
_DAY_FIRST_LANGUAGES = {"es", "fr"}


class ListedScore(Struct, frozen=True):
    games: tuple[int, int]
    walkover: bool = False
    was_date: bool = False
    """Then `games` are its day and month. 3-1 is 3 January in Spain, and 1 March in Sweden."""

    month_name: str = ""

    def as_typed(self, order: ScoreOrder | None) -> tuple[int, int]:
        first, second = self.games
        return (second, first) if self.was_date and order == "month_first" else self.games


def read_score(cells: Sequence[str]) -> ListedScore | None:
    """Read one cell with both sides' games, or a cell for each."""
    if len(cells) == 1:
        return _in_one_cell(cells[0])
    first, second = (_GAMES.fullmatch(_QUOTED.sub("", cell)) for cell in cells)
    return ListedScore((int(first[1]), int(second[1]))) if first and second else None


def order_shown_by(scores: Iterable[ListedScore]) -> ScoreOrder | None:
    """A spreadsheet that writes "03-ene" or "03-janv" reads the day first.

    The file's dates show nothing: they may have been typed in another order than it expects.
    """
    spoken = map(languages_of, {score.month_name for score in scores if score.month_name})
    return "day_first" if any(each <= _DAY_FIRST_LANGUAGES for each in spoken) else None


@lru_cache(maxsize=1024)
def _in_one_cell(cell: str) -> ListedScore | None:
    text, walkovers = _WALKOVER.subn("", _QUOTED.sub("", folded(cell)))
    text = text.strip(" ()")
    # A whole date in the spreadsheet's own order still begins with the two numbers as typed.
    if found := _TYPED.fullmatch(text) or _AS_LOCAL_DATE.fullmatch(text):
        return ListedScore((int(found[1]), int(found[2])), walkover=bool(walkovers))
    if found := _AS_TIME.fullmatch(text):
        return ListedScore((int(found[1]) % 12 if found[3] else int(found[1]), int(found[2])))
    return _from_date(text)


def _from_date(text: str) -> ListedScore | None:
    """No month has a day 0, so 3-0 becomes March of the year 2000."""
    if found := _AS_ISO_DATE.fullmatch(text):
        year, month, day = map(int, found.groups())
        nil = (year, day) == (2000, 1)
        return ListedScore((month, 0)) if nil else ListedScore((day, month), was_date=True)
    if found := _DAY_AND_MONTH.fullmatch(text):
        return _from_named_month(int(found[1]), found[2])
    if found := _MONTH_AND_DAY.fullmatch(text):
        return _from_named_month(int(found[2]), found[1])
    return None


def _from_named_month(day: int, name: str) -> ListedScore | None:
    if not (month := month_of(name)):
        return None
    games = (day, month) if day else (month, 0)
    return ListedScore(games, was_date=day > 0, month_name=name)
