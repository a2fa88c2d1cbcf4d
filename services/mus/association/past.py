"""Results from before the server, which an association's own stream holds.

A later import may add to an earlier one's tournaments and pairs. So a tournament or a pair
lasts for as long as any result needs it, whichever import brought it.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from mus.rules.refusal import NotFound
from mus.rules.text import TextRef
from mus.tournament.persistent import Map


class PastPair(Struct, frozen=True, array_like=True, gc=False):
    number: int
    names: tuple[TextRef, TextRef]


class PastResult(Struct, frozen=True, array_like=True, gc=False):
    number: int
    source: int
    """The number of the import that brought it."""

    day: date
    pairs: tuple[int, int]
    games: tuple[int, int]
    walkover: bool = False


class PastTournament(Struct, frozen=True):
    id: str
    name: TextRef
    pairs: Mapping[int, PastPair] = {}
    results: tuple[PastResult, ...] = ()
    pairs_made: int = 0
    """Counts those taken back too, so that no player's id is used twice."""

    @property
    def day(self) -> date:
        return min(result.day for result in self.results)

    def players(self, pair: int) -> tuple[str, str]:
        return f"{self.id}-j{2 * pair - 1}", f"{self.id}-j{2 * pair}"

    def without_import(self, number: int) -> "PastTournament":
        results = tuple(result for result in self.results if result.source != number)
        needed = {pair for result in results for pair in result.pairs}
        pairs = {key: pair for key, pair in self.pairs.items() if key in needed}
        return replace(self, pairs=pairs, results=results)


class PastImport(Struct, frozen=True):
    number: int
    at: str
    results: int = 0
    tournaments: tuple[str, ...] = ()
    taken_back: bool = False


class PastYears(Struct, frozen=True):
    tournaments: Map[str, PastTournament] = Map()
    imports: tuple[PastImport, ...] = ()
    tournaments_made: int = 0

    def numbered(self, number: int) -> PastImport:
        if not 1 <= number <= len(self.imports):
            raise NotFound("import_not_found", "there is no such import")
        return self.imports[number - 1]

    def with_import(self, number: int, at: str) -> "PastYears":
        return replace(self, imports=(*self.imports, PastImport(number, at)))

    def with_results(
        self, key: str, name: TextRef, pairs: Sequence[PastPair], results: Sequence[PastResult]
    ) -> "PastYears":
        """Add results of the latest import. They come one tournament after another."""
        was, latest = self.tournaments.get(key) or PastTournament(key, name), self.imports[-1]
        grown = replace(
            was,
            pairs={**was.pairs, **{pair.number: pair for pair in pairs}},
            results=(*was.results, *results),
            pairs_made=was.pairs_made + len(pairs),
        )
        own = latest.tournaments + (() if latest.tournaments[-1:] == (key,) else (key,))
        latest = replace(latest, results=latest.results + len(results), tournaments=own)
        made = self.tournaments_made + (key not in self.tournaments)
        return PastYears(self.tournaments.set(key, grown), (*self.imports[:-1], latest), made)

    def without_import(self, number: int) -> "PastYears":
        gone, tournaments = self.numbered(number), self.tournaments
        for key in gone.tournaments:
            rest = tournaments[key].without_import(number)
            tournaments = tournaments.set(key, rest) if rest.results else tournaments.delete(key)
        imports = (replace(it, taken_back=True) if it is gone else it for it in self.imports)
        return replace(self, tournaments=tournaments, imports=tuple(imports))

    def players_not_in(self, later: "PastYears") -> Iterator[str]:
        for tournament, pair in self._pairs_not_in(later):
            yield from tournament.players(pair.number)

    def texts_not_in(self, later: "PastYears") -> Iterator[TextRef]:
        yield from (it.name for it in self.tournaments.values() if it.id not in later.tournaments)
        yield from (name for _, pair in self._pairs_not_in(later) for name in pair.names)

    def _pairs_not_in(self, later: "PastYears") -> Iterator[tuple[PastTournament, PastPair]]:
        for key in sorted(self.tournaments.changed_since(later.tournaments)):
            was = self.tournaments[key]
            kept = later.tournaments[key].pairs if key in later.tournaments else {}
            yield from ((was, pair) for pair in was.pairs.values() if pair.number not in kept)
