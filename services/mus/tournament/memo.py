"""Remember the parts of a tournament's views, so that only those that changed are made again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """The values of one pass over a tournament, each with the inputs that it was made from.

    A pass may start from the memo of any other, since a value is used only if its inputs are
    equal. It keeps just what it has asked for, so a memo never outgrows its tournament. States
    share their unchanged parts, which makes most inputs the very same objects and quick to compare.
    """

    def __init__(self, earlier: "Memo | None" = None) -> None:
        self._earlier: dict[Hashable, tuple[object, Any]] = earlier._kept if earlier else {}
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        self._pass = object()

    def get(self, key: Hashable, inputs: tuple[object, ...], make: Callable[[], T]) -> T:
        """Give what `make` would. It may depend only on the key and inputs; change none of them."""
        known = self._kept.get(key) or self._earlier.get(key)
        value: T = known[1] if known and known[0] == inputs else make()
        self._kept[key] = inputs, value
        return value

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Give what `make` would, making it once in each pass."""
        return self.get(key, (self._pass,), make)

    def close(self) -> None:
        """End the pass, and let go of the values that it did not use."""
        self._earlier = {}
