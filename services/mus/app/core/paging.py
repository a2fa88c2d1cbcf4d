"""Lists that only grow at the end, served a page at a time."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Generic, TypeVar

from msgspec import Struct

from mus.app.core.slices import sliced

T = TypeVar("T")
Shown = TypeVar("Shown")


class Page(Struct, frozen=True):
    """Which part of a list is asked for."""

    limit: int = 100
    cursor: int | None = None


class Listing(Struct, Generic[T], frozen=True):
    """One page of a list."""

    items: list[T]
    next: str | None = None
    """The cursor of the following page, if there is one."""


EVERYTHING = Page(limit=2**31)


def paged(
    items: Iterable[T],
    page: Page,
    show: Callable[[list[T]], list[Shown]],
    wanted: Callable[[T], bool] = lambda _: True,
) -> Listing[Shown]:
    """Cut a page from the wanted items, and pass it through `show`.

    The cursor is a place in the unfiltered list, so it holds while items change status.
    """
    rest = islice(enumerate(sliced(items)), page.cursor or 0, None)
    found = list(islice(((place, item) for place, item in rest if wanted(item)), page.limit + 1))
    following = str(found[-1][0]) if len(found) > page.limit else None
    return Listing(show([item for _, item in found[: page.limit]]), following)
