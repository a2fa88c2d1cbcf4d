"""Tell a file's new results from those imported before.

Results are counted, not just looked up: of three equal rows, with two held, one is new.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import date
from itertools import product

from msgspec import Struct

from mus.app.associations.past.dates import year_in
from mus.app.associations.past.results import ListedResult
from mus.app.core.texts import ERASED
from mus.association.names import spelling_of
from mus.association.past import PastTournament
from mus.rules.text import TextRef

EditionKey = tuple[str, int | None]
PairKey = tuple[str, ...]
Names = Mapping[TextRef, str]

_ANYONE = ""
"""An erased name matches any, or the same file would bring it back."""


class Edition(Struct, frozen=True):
    """What a file adds to one tournament."""

    name: str
    held: PastTournament | None
    pairs: dict[PairKey, int]
    """The numbers of the pairs that it has already."""

    results: list[ListedResult]
    resembling: list[ListedResult]
    """Those that may be corrections: a held result that the file lacks is much the same."""


def edition_key(name: str, day: date) -> EditionKey:
    """A name is one tournament for a calendar year, or for good if it has a year in it."""
    return _key(name), None if year_in(name) else day.year


def pair_key(names: Iterable[str]) -> PairKey:
    return tuple(sorted(_ANYONE if name == ERASED else _key(name) for name in names))


def by_edition(results: Iterable[ListedResult]) -> dict[EditionKey, list[ListedResult]]:
    editions = defaultdict(list)
    for result in results:
        editions[edition_key(result.tournament, result.day)].append(result)
    return editions


def compare(listed: Sequence[ListedResult], held: PastTournament | None, names: Names) -> Edition:
    if held is None:
        return Edition(listed[0].tournament, None, {}, list(listed), [])
    keys = {number: pair_key(names[it] for it in pair.names) for number, pair in held.pairs.items()}
    unmatched: dict[Hashable, int] = defaultdict(int)
    for it in held.results:
        unmatched[_identity(it.day, [keys[pair] for pair in it.pairs], it.games)] += 1
    new = [it for it in listed if not _take(unmatched, [_exactly(it)])]
    if any(_ANYONE in key for key in keys.values()):
        new = [it for it in new if not _take(unmatched, _with_names_erased(it))]
    left = {
        (it.day, keys[pair])
        for it in held.results
        if unmatched[_identity(it.day, [keys[each] for each in it.pairs], it.games)]
        for pair in it.pairs
    }
    resembling = [it for it in new if any((it.day, pair_key(side)) in left for side in it.sides)]
    pairs = {key: number for number, key in keys.items() if _ANYONE not in key}
    return Edition(names[held.name], held, pairs, new, resembling)


def _key(name: str) -> str:
    return spelling_of(name).replace(" ", "") or name


def _identity(day: date, pairs: Sequence[PairKey], games: Sequence[int]) -> Hashable:
    """Equal whichever side is written first."""
    return day, *sorted(zip(games, pairs, strict=True))


def _exactly(result: ListedResult) -> Hashable:
    return _identity(result.day, [pair_key(side) for side in result.sides], result.games)


def _with_names_erased(result: ListedResult) -> Iterable[Hashable]:
    """Every way in which the result may be held, those with most names first."""
    ways = product(*((name, ERASED) for side in result.sides for name in side))
    for names in sorted(ways, key=lambda names: names.count(ERASED)):
        yield _identity(result.day, [pair_key(names[:2]), pair_key(names[2:])], result.games)


def _take(unmatched: dict[Hashable, int], identities: Iterable[Hashable]) -> bool:
    for identity in identities:
        if unmatched.get(identity):
            unmatched[identity] -= 1
            return True
    return False
