"""Deal entrants into groups: evenly by strength, and with each club spread out."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from mus.tournament.formats.base import Groups, Seed


def deal(seeds: Sequence[Seed], sizes: Sequence[int]) -> Groups:
    """Fill groups of these sizes. Group mates of an earlier stage are spread as a club is."""
    from_groups = len({seed.entrant.group for seed in seeds}) > 1
    kin = [seed.entrant.group if from_groups else seed.club for seed in seeds]
    homes = list(_snake(sizes))
    movable = [number for number, seed in enumerate(seeds) if not seed.fixed]
    _Spread(kin, homes, len(sizes), movable).even_out()
    groups: list[list[str]] = [[] for _ in sizes]
    for seed, home in zip(seeds, homes, strict=True):
        groups[home].append(seed.entrant.pair)
    return tuple(map(tuple, groups))


def _snake(sizes: Sequence[int]) -> Iterator[int]:
    for row in range(max(sizes)):
        open_groups = [group for group, size in enumerate(sizes) if size > row]
        yield from reversed(open_groups) if row % 2 else open_groups


class _Spread:
    """Trades pairs between groups. Each trade lowers the sum of squared counts, so it ends."""

    def __init__(
        self, kin: list[Hashable | None], homes: list[int], groups: int, movable: list[int]
    ) -> None:
        self._movable = movable
        self._kin = kin
        self._homes = homes
        self._groups = groups
        self._counts: dict[Hashable, Counter[int]] = defaultdict(Counter)
        for club, home in zip(kin, homes, strict=True):
            self._counts[club][home] += 1

    def even_out(self) -> None:
        weakest_first = [seed for seed in self._movable if self._kin[seed] is not None][::-1]
        while sum(self._move(seed) for seed in weakest_first):
            pass

    def _move(self, seed: int) -> bool:
        counts, home = self._counts[self._kin[seed]], self._homes[seed]
        fewest = min(counts[group] for group in range(self._groups)) if counts[home] > 1 else 1
        if counts[home] - fewest < 2:
            return False
        nearest_first = sorted(self._movable, key=lambda other: abs(other - seed))
        other = next((other for other in nearest_first if self._gain(seed, other) > 0), None)
        if other is not None:
            away = self._homes[other]
            self._rehome(seed, away)
            self._rehome(other, home)
        return other is not None

    def _gain(self, seed: int, other: int) -> int:
        if self._kin[seed] == self._kin[other] or self._homes[seed] == self._homes[other]:
            return 0
        return self._relief(seed, self._homes[other]) + self._relief(other, self._homes[seed])

    def _relief(self, seed: int, group: int) -> int:
        if self._kin[seed] is None:
            return 0
        counts = self._counts[self._kin[seed]]
        return counts[self._homes[seed]] - counts[group] - 1

    def _rehome(self, seed: int, group: int) -> None:
        counts = self._counts[self._kin[seed]]
        counts[self._homes[seed]] -= 1
        counts[group] += 1
        self._homes[seed] = group
