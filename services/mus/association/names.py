"""Tell whether two names are the same, or so alike that somebody should look."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

_PARTICLES = frozenset(("de", "del", "la", "las", "los", "y", "i", "le", "du", "af", "von", "van"))
_SHORT_FORMS = {"ma": "maria", "mari": "maria", "fco": "francisco", "fdez": "fernandez"}
_SHORT_FORMS |= {"glez": "gonzalez", "mtz": "martinez", "mtnez": "martinez", "rguez": "rodriguez"}
_SAME_SOUNDS = (
    *(("tx", "ch"), ("tz", "z"), ("qu", "k"), ("c(?=[ei])", "z"), ("c(?!h)", "k")),
    *(("gu(?=[ei])", "g"), ("v", "b"), ("y", "i"), ("(?<!c)h", ""), (r"([a-z])\1", r"\1")),
)
"""Basque and Spanish write the same name differently: Etxeberria, Echeverría."""

LONG_WORD = 9
"""From this many letters on, two may be wrong."""


def spelling_of(name: str) -> str:
    """A name's words, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’`´]", "", bare)))


def is_full(spelling: str) -> bool:
    return " " in spelling


class NameIndex:
    """Finds people by the spellings of their names."""

    def __init__(self, spellings: Iterable[tuple[str, Iterable[str]]]) -> None:
        self._people: dict[str, set[str]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for person, own in spellings:
            for spelling in own:
                self.add(person, spelling)

    def add(self, person: str, spelling: str) -> None:
        self._people[_letters(spelling)].add(person)
        for word in _sounds(spelling):
            self._by_word[word].add(spelling)

    def called(self, spelling: str) -> frozenset[str]:
        """The people who have this very name, spacing aside."""
        return frozenset(self._people.get(_letters(spelling), ()))

    def resembling(self, spelling: str) -> frozenset[str]:
        """The people with a name that is nearly this one, or of which it is a single word."""
        words = _sounds(spelling)
        sharing = {other for word in words for other in self._by_word.get(word, ())}
        if is_full(spelling):
            sharing = {other for other in sharing if _are_near(words, _sounds(other))}
        return frozenset(person for other in sharing for person in self.called(other))


def _letters(spelling: str) -> str:
    return spelling.replace(" ", "")


@lru_cache(maxsize=20_000)
def _sounds(spelling: str) -> tuple[str, ...]:
    """The words that tell one name from another, each written as it sounds."""
    words = spelling.split()
    kept = (w for n, w in enumerate(words) if w not in _PARTICLES or n in (0, len(words) - 1))
    return tuple(map(_sound, kept))


@lru_cache(maxsize=20_000)
def _sound(word: str) -> str:
    word = _SHORT_FORMS.get(word, word)
    for written, said in _SAME_SOUNDS if len(word) > 2 else ():
        word = re.sub(written, said, word)
    return word


def _are_near(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """The same words in any order, or with more of them; or the same but for one slip."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if len(short) < 2:
        return False
    if all(short.count(word) <= long.count(word) for word in short):
        return True
    differing = [(a, b) for a, b in zip(short, long, strict=False) if a != b]
    return len(differing) == 1 and _is_slip(*sorted(differing[0], key=len))


def _is_slip(short: str, long: str) -> bool:
    """An initial for a word, or a letter or two amiss. A number is never a slip."""
    if not (short.isalpha() and long.isalpha()) or len(long) < 3:
        return False
    if len(short) == 1:
        return long.startswith(short)
    return _within(short, long, 2 if len(short) >= LONG_WORD else 1)


def _within(one: str, other: str, edits: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped turn one into the other."""
    if one == other:
        return True
    if edits == 0 or abs(len(one) - len(other)) > edits:
        return False
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, edits - 1) for rest in rests)
