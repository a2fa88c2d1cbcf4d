"""An immutable mapping that numbers its own ids and keeps their order."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from mus.tournament.persistent import Map

V = TypeVar("V")


class Register(Mapping[str, V]):
    """A mapping whose ids are `{prefix}1`, `{prefix}2` and so on. Nothing is ever removed."""

    __slots__ = ("_items", "_prefix")

    def __init__(self, prefix: str, items: "Map[str, V] | None" = None) -> None:
        self._prefix = prefix
        self._items: Map[str, V] = Map() if items is None else items

    def __getitem__(self, key: str) -> V:
        return self._items[key]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[str]:
        return (f"{self._prefix}{number}" for number in range(1, len(self) + 1))

    @property
    def next_id(self) -> str:
        return f"{self._prefix}{len(self) + 1}"

    def changed_since(self, earlier: "Register[V]") -> set[str]:
        return self._items.changed_since(earlier._items)

    def set(self, key: str, value: V) -> "Register[V]":
        return Register(self._prefix, self._items.set(key, value))

    def update(self, changes: Mapping[str, V]) -> "Register[V]":
        return Register(self._prefix, self._items.update(changes))
