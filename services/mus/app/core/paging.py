"""Lists that only grow at the end, served a page at a time."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from mus.rules.text import Json

T = TypeVar("T")


class Page(Struct, frozen=True):
    limit: int = 100
    cursor: int | None = None


EVERYTHING = Page(limit=2**31)


def paged(
    items: Iterable[T],
    page: Page,
    show: Callable[[list[T]], list[Json]],
    wanted: Callable[[T], bool] = lambda _: True,
) -> Json:
    """The cursor is a place in the unfiltered list, so it holds while items change status."""
    rest = islice(enumerate(items), page.cursor or 0, None)
    found = list(islice(((place, item) for place, item in rest if wanted(item)), page.limit + 1))
    return {
        "items": show([item for _, item in found[: page.limit]]),
        "next": str(found[-1][0]) if len(found) > page.limit else None,
    }
