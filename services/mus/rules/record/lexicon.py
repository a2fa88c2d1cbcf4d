"""Tables of phrases in five languages, and what each phrase means."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from mus.rules.record.words import Item, key_of

T = TypeVar("T")

LANGUAGES = ("en", "es", "eu", "fr", "sv")


class Lexicon(Generic[T]):
    """Each meaning is given with its phrases: `|` between the `LANGUAGES`, commas within each."""

    def __init__(self, phrases: Mapping[T, str]) -> None:
        self.meanings: dict[tuple[str | None, ...], T] = {}
        self.languages: dict[str, set[str]] = defaultdict(set)
        """The languages that use each word."""
        self._longest: dict[str | None, int] = {}
        for meaning, columns in phrases.items():
            for language, column in zip(LANGUAGES, columns.split("|"), strict=True):
                for phrase in filter(str.strip, column.split(",")):
                    self._add(tuple(map(key_of, phrase.split())), meaning, language)

    def _add(self, keys: tuple[str, ...], meaning: T, language: str) -> None:
        if self.meanings.setdefault(keys, meaning) != meaning:
            raise ValueError(f"{' '.join(keys)} has two meanings")
        self._longest[keys[0]] = max(len(keys), self._longest.get(keys[0], 0))
        for key in keys:
            self.languages[key].add(language)

    def match(self, keys: Sequence[str | None]) -> tuple[T | None, int]:
        """The meaning and length of the longest phrase that these words begin with."""
        longest = min(len(keys), self._longest.get(keys[0], 0)) if keys else 0
        for length in range(longest, 0, -1):
            if (phrase := tuple(keys[:length])) in self.meanings:
                return self.meanings[phrase], length
        return None, 0

    def peek(self, item: Item) -> T | None:
        return self._next(item)[0]

    def take(self, item: Item) -> T | None:
        """Step over the phrase that comes next, if it is one of these, and give its meaning."""
        meaning, length = self._next(item)
        item.skip(length)
        return meaning

    def _next(self, item: Item) -> tuple[T | None, int]:
        word = item.peek()
        return self.match(item.ahead(self._longest.get(word.bare, 0)) if word else ())


def synonyms(phrases: str) -> Lexicon[bool]:
    return Lexicon({True: phrases})
