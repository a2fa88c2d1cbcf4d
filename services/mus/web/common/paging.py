"""Show a long list a page at a time. The `pager` macro of navigation.html leads between pages."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request
from msgspec import Struct

from mus.web.common import fields

T = TypeVar("T")

_CHOICES = 10
_NEAR = 5


class ListPage(Struct, Generic[T], frozen=True):
    items: Sequence[T]
    number: int
    count: int
    parameter: str
    """The name under which the address holds `number`."""

    label: Callable[[int], str] = str
    """What the page of a number is called."""

    @property
    def choices(self) -> list[int]:
        """The pages to offer: all of a few, or else the near ones, the last and some between."""
        step = 1 if self.count <= 2 * _CHOICES else -(-self.count // _CHOICES)
        near = range(max(1, self.number - _NEAR), min(self.count, self.number + _NEAR) + 1)
        return sorted({*range(1, self.count, step), *near, self.count})

    def address(self, number: int) -> str:
        """The address of another page. Any other list stays at the page that it is at."""
        return f"{request.path}?{urlencode(request.args.to_dict() | {self.parameter: number})}"


def page_size(length: int, size: int) -> int:
    """How many items a page holds. A list that is at most a third too long stays whole."""
    return max(length, 1) if 3 * length <= 4 * size else size


def paged(items: Sequence[T], size: int, parameter: str = "page", start: int = 0) -> ListPage[T]:
    """Cut out the page that the address asks for, or else the one with the item at `start`."""
    size = page_size(len(items), size)
    count = max(1, -(-len(items) // size))
    number = _asked_for(parameter, count, start // size + 1)
    return ListPage(items[(number - 1) * size : number * size], number, count, parameter)


def one_of(
    pages: Sequence[Sequence[T]], label: Callable[[int], str], parameter: str, default: int
) -> ListPage[T]:
    """As `paged`, for a list that is already cut into pages."""
    number = _asked_for(parameter, len(pages), default)
    return ListPage(pages[number - 1] if pages else (), number, len(pages), parameter, label)


def _asked_for(parameter: str, count: int, default: int) -> int:
    """A number past either end gives that end, as the list may have shrunk meanwhile."""
    asked = fields.whole(parameter)
    return max(1, min(default if asked is None else asked, count))
