"""An immutable mapping that is cheap to change, since each version shares most of the last.

It is not a library's: `immutables` has no wheels for Python 3.14, and `rpds` is slow to iterate.
"""

import builtins
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

# A change copies the index and one bucket: some 400 references for the largest tournament.
_BUCKETS = 64
_EMPTY: dict[Any, Any] = {}


class Map(Mapping[K, V]):
    """Keys come in no set order."""

    __slots__ = ("_buckets", "_length")

    def __init__(self) -> None:
        self._buckets: dict[int, dict[K, V]] = {}
        self._length = 0

    def __getitem__(self, key: K) -> V:
        return self._buckets.get(hash(key) % _BUCKETS, _EMPTY)[key]

    def __contains__(self, key: object) -> bool:
        return key in self._buckets.get(hash(key) % _BUCKETS, _EMPTY)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[K]:
        return chain.from_iterable(self._buckets.values())

    def __repr__(self) -> str:
        return f"Map({dict(self)})"

    # Mapping's own would look each key up again.
    def items(self) -> list[tuple[K, V]]:  # type: ignore[override]
        return [item for bucket in self._buckets.values() for item in bucket.items()]

    def values(self) -> list[V]:  # type: ignore[override]
        return [value for bucket in self._buckets.values() for value in bucket.values()]

    def set(self, key: K, value: V) -> "Map[K, V]":
        changed, bucket = self._copy_around(key)
        changed._length += key not in bucket
        bucket[key] = value
        return changed

    def update(self, changes: Mapping[K, V]) -> "Map[K, V]":
        """Set many keys, and copy each bucket once at most."""
        changed: Map[K, V] = Map()
        added: dict[int, dict[K, V]] = defaultdict(dict)
        for key, value in changes.items():
            added[hash(key) % _BUCKETS][key] = value
        merged = {index: self._buckets.get(index, _EMPTY) | new for index, new in added.items()}
        changed._buckets = self._buckets | merged
        changed._length = sum(map(len, changed._buckets.values()))
        return changed

    def delete(self, key: K) -> "Map[K, V]":
        changed, bucket = self._copy_around(key)
        changed._length -= 1
        del bucket[key]
        return changed

    def changed_since(self, earlier: "Map[K, V]") -> "builtins.set[K]":
        """The keys that were added, deleted or set since. Shared buckets are not looked into."""
        keys: set[K] = set()
        for index in self._buckets.keys() | earlier._buckets.keys():
            new, old = self._buckets.get(index, _EMPTY), earlier._buckets.get(index, _EMPTY)
            if new is not old:
                keys.update(key for key in new.keys() | old if new.get(key) is not old.get(key))
        return keys

    def _copy_around(self, key: K) -> tuple["Map[K, V]", dict[K, V]]:
        """A copy of the map, and the one bucket that it does not share: the key's."""
        index = hash(key) % _BUCKETS
        copy: Map[K, V] = Map()
        copy._buckets, copy._length = self._buckets.copy(), self._length
        bucket = copy._buckets[index] = self._buckets.get(index, _EMPTY).copy()
        return copy, bucket
