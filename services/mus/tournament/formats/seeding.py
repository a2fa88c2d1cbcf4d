"""Place entrants on the lines of a bracket."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from operator import add

from mus.tournament.draw import Entrant, Occupant
from mus.tournament.formats.matching import cheapest_matching

# In rising order of weight: a tie-breaker, a line far from one's seed, a bye lost, an early
# meeting with a group mate. Each outweighs any sum of those before it.
_SEED_COST = 2**42
_BYE_COST = 2**74
_MEETING_COST = 2**86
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
        self._own_costs: dict[int, list[int]] = {}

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
        count = len(tier)
        costs = [
            (row, count + column, cost)
            for row, entrant in enumerate(tier)
            for column, cost in enumerate(self._costs(entrant, tier))
        ]
        matched = cheapest_matching(2 * count, costs)
        return sum(self._give(tier[row], tier[column - count]) for row, column in matched) > 0

    def _give(self, entrant: int, seed: int) -> bool:
        seeds = self._seeds_by_group[self._entrants[entrant].group]
        moved, seeds[entrant] = seeds.get(entrant) != seed, seed
        return moved

    def _costs(self, entrant: int, seeds: list[int]) -> list[int]:
        if entrant not in self._own_costs:
            self._own_costs[entrant] = [self._own_cost(entrant, seed) for seed in seeds]
        costs = self._own_costs[entrant]
        for mate, other in self._seeds_by_group[self._entrants[entrant].group].items():
            if mate != entrant:
                weight = self._stake(entrant, mate) * _MEETING_COST
                meetings = (weight * self._earliness(seed, other) for seed in seeds)
                costs = list(map(add, costs, meetings))
        return costs

    def _own_cost(self, entrant: int, seed: int) -> int:
        loses_bye = entrant < self._byes <= seed
        # With no two placings equally good, every matching algorithm gives the same draw.
        tie_breaker = pow(entrant * 1024 + seed + 2, 65537, 2**31 - 1)
        return loses_bye * _BYE_COST + (entrant - seed) ** 2 * _SEED_COST + tie_breaker

    def _stake(self, entrant: int, mate: int) -> int:
        """The weight of keeping two group mates apart: most for a winner and its runner-up."""
        return 3 if max(self._entrants[entrant].place, self._entrants[mate].place) == 2 else 2

    def _earliness(self, seed: int, other: int) -> int:
        meeting_round = (self._line[seed] ^ self._line[other]).bit_length()
        return 1 << 2 * (self._rounds - meeting_round)
