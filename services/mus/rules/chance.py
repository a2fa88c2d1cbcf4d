"""The one source of chance: anyone who has the seed can repeat every shuffle and draw."""

import hmac
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_RANGE = 2**64


class Chance:
    """Number `i` is the first 8 bytes, big-endian, of HMAC-SHA256(seed, "{label}:{i}")."""

    def __init__(self, seed: bytes, label: str) -> None:
        self._seed = seed
        self._label = label
        self._drawn = 0

    def below(self, bound: int) -> int:
        # Numbers past the last whole multiple of `bound` would favour the low results.
        fair_range = _RANGE - _RANGE % bound
        while (number := self._next()) >= fair_range:
            pass
        return number % bound

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Fisher–Yates, from the last place down to the second."""
        order = list(items)
        for place in range(len(order) - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return order

    def _next(self) -> int:
        digest = hmac.digest(self._seed, f"{self._label}:{self._drawn}".encode(), "sha256")
        self._drawn += 1
        return int.from_bytes(digest[:8])
