"""Say what is odd about some dates. It may be meant, so none of it is refused."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from msgspec import Struct

from mus.rules.text import Reader
from mus.tournament.clashes import Clash
from mus.tournament.state import Tournament
from mus.tournament.views import pair_name

MOST_WARNINGS = 50

DateWarningCode = Literal[
    "pair_booked_twice", "table_booked_twice", "own_date_kept", "clocks_change"
]


class DateWarning(Struct, frozen=True, omit_defaults=True):
    code: DateWarningCode
    detail: str
    matches: tuple[str, ...] = ()
    pair: str | None = None
    table: int | None = None
    round: int | None = None
    dates: tuple[str | None, ...] = ()
    """At which the matches clash. One may only be proposed or previewed."""


def clash_warnings(state: Tournament, clashes: Iterable[Clash], read: Reader) -> list[DateWarning]:
    return [_warning(state, clash, read) for clash in islice(clashes, MOST_WARNINGS)]


def _warning(state: Tournament, clash: Clash, read: Reader) -> DateWarning:
    first, second, shared = clash.first, clash.second, clash.shared
    both = " and ".join(f"match {each.number} at {each.scheduled_at}" for each in (first, second))
    matches, dates = (first.id, second.id), (first.scheduled_at, second.scheduled_at)
    if isinstance(shared, int):
        detail = f"table {shared} is booked twice: for {both}"
        return DateWarning("table_booked_twice", detail, matches, table=shared, dates=dates)
    detail = f"{pair_name(state.pairs[shared], read)} are booked twice: for {both}"
    return DateWarning("pair_booked_twice", detail, matches, pair=shared, dates=dates)
