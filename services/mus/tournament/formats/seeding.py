"""Place entrants on the lines of a bracket."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from mus.tournament.draw import Entrant, Occupant
from mus.tournament.formats.matching import cheapest_matching

if TYPE_CHECKING:
    from mus.tournament.assignment import Costs

# Any sum of tie-breakers is less than one step of the costs that come before them.
_TIE_BREAKERS = 2**42
_PASSES = 3


def depth(pairs: int) -> int:
    """How many rounds a knockout of this many pairs has."""
    return max(1, (pairs - 1).bit_length())


@cache
def seed_order(rounds: int) -> tuple[int, ...]:
    """The seed on each line, counting from 0. As people count: 1-8 4-5 2-7 3-6."""
    if rounds == 0:
        return (0,)
    last = 2**rounds - 1
    return tuple(seed for upper in seed_order(rounds - 1) for seed in (upper, last - upper))


def section_seeds(sections: int) -> list[int]:
    """The best seed in each section of a knockout that stops at so many qualifiers."""
    return [seed for seed in seed_order((sections - 1).bit_length()) if seed < sections]


def sectioned_order(sections: int, pairs: int) -> list[int]:
    """The seed on each line, where equal sections each send one on. One section is a knockout."""
    order = section_seeds(sections)
    while len(order) < pairs:
        last = 2 * len(order) - 1
        order = [seed for upper in order for seed in (upper, last - upper)]
    return order


def bracket_lines(entrants: Sequence[Entrant]) -> tuple[Occupant, ...]:
    seeded = list(entrants)
    if len({entrant.group for entrant in entrants}) > 1:
        seeded = _Separation(entrants).solve()
    order = seed_order(depth(len(entrants)))
    return tuple(seeded[seed].pair if seed < len(seeded) else None for seed in order)


class _Separation:
    """Lets pairs of equal place trade seeds, so that group mates meet as late as they can."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self._entrants = entrants
        self._rounds = depth(len(entrants))
        self._line = {seed: line for line, seed in enumerate(seed_order(self._rounds))}
        self._byes = len(self._line) - len(entrants)
        self._seeds_by_group: dict[int, dict[int, int]] = defaultdict(dict)

    def solve(self) -> list[Entrant]:
        by_place = groupby(range(len(self._entrants)), lambda i: self._entrants[i].place)
        winners, *tiers = (list(tier) for _, tier in by_place)
        for entrant in winners:
            self._give(entrant, entrant)
        # Each tier is placed as well as the others allow; with three or more, it pays to go again.
        at_rest = 0
        for tier in tiers * _PASSES:
            at_rest = 1 if self._place(tier) else at_rest + 1
            if at_rest == len(tiers):
                break
        given = {s: i for seeds in self._seeds_by_group.values() for i, s in seeds.items()}
        return [self._entrants[given[seed]] for seed in sorted(given)]

    def _place(self, tier: list[int]) -> bool:
        """Give one tier its cheapest seeds, and say whether anyone moved."""
        from mus.tournament.assignment import candidates

        count, costs = len(tier), self._costs(tier)
        edges = [
            (
                row,
                count + column,
                int(costs[row, column]) * _TIE_BREAKERS + _tie_breaker(tier[row], tier[column]),
            )
            for row, column in candidates(costs)
        ]
        matched = cheapest_matching(2 * count, edges)
        return sum(self._give(tier[row], tier[column - count]) for row, column in matched) > 0

    def _give(self, entrant: int, seed: int) -> bool:
        seeds = self._seeds_by_group[self._entrants[entrant].group]
        moved, seeds[entrant] = seeds.get(entrant) != seed, seed
        return moved

    def _costs(self, tier: list[int]) -> "Costs":
        """What it costs to give each entrant of the tier each of its seeds.

        In rising order of weight: a line far from one's seed, a bye lost, an early meeting with a
        group mate. Each outweighs any sum of those before it.
        """
        import numpy as np

        seeds, count = np.array(tier, dtype=np.int64), len(tier)
        entrants = seeds[:, np.newaxis]
        byes_lost = (entrants < self._byes) & (self._byes <= seeds)
        lines = np.array([self._line[seed] for seed in tier])
        earliness = np.array([self._earliness(apart) for apart in range(len(self._line))], np.int64)
        meetings = np.zeros((count, count), np.int64)
        for row, entrant in enumerate(tier):
            if mates := self._mates(entrant):
                stakes, their_lines = np.array(mates).T
                meetings[row] = earliness[lines[:, np.newaxis] ^ their_lines] @ stakes
        return (meetings * (count + 1) + byes_lost) * count**3 + (entrants - seeds) ** 2

    def _mates(self, entrant: int) -> list[tuple[int, int]]:
        """For each group mate that has a line: the weight of keeping the two apart, and that line.

        The weight is most for a winner and its runner-up.
        """
        own = self._entrants[entrant]
        return [
            (3 if max(own.place, self._entrants[mate].place) == 2 else 2, self._line[seed])
            for mate, seed in self._seeds_by_group[own.group].items()
            if mate != entrant
        ]

    def _earliness(self, apart: int) -> int:
        """How early two lines meet, given the bits in which their numbers differ."""
        return 1 << 2 * (self._rounds - apart.bit_length())


def _tie_breaker(entrant: int, seed: int) -> int:
    """With no two placings equally good, every matching algorithm gives the same draw."""
    return pow(entrant * 1024 + seed + 2, 65537, 2**31 - 1)
