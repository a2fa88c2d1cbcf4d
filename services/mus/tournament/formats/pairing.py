"""Draw one round of Swiss or ceros as a weighted matching, or check a stored one."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from mus.rules.text import TextRef
from mus.tournament.draw import Entrant, Occupant, Round, is_pair
from mus.tournament.formats.base import Field, Seed
from mus.tournament.formats.clubs import part_club_mates
from mus.tournament.formats.matching import cheapest_matching
from mus.tournament.play import StagePlay

# Matching takes cubic time, so a pair is first offered only its neighbours in the order.
_NEIGHBOURS = 32
# In version 2, a round of up to this many pairs weighs every pairing.
_WHOLE_FIELD = 256
_LOTS = 2**32


class AimWeights(Struct, frozen=True):
    """The cost of missing each aim. Each outweighs any sum of those below it, and of the lots."""

    rematch: int
    earlier_meeting: int
    bye_to_absentee: int
    bye_to_higher_score: int
    score_gap: int
    club_mates: int


class Pairing:
    """Version 1: any round that meets the aims as well as another may be stored."""

    _WEIGHTS = AimWeights(2**110, 2**86, 2**82, 2**68, 2**32, 2**22)

    def __init__(self, play: StagePlay, field: Field) -> None:
        self._play = play
        self._field = field
        self._label = f"{play.number}:{len(play.draw.rounds) + 1}"
        self._lowest = min(field.scores.values())
        rounds = play.draw.rounds
        self._met = Counter(frozenset(sides) for round_ in rounds for sides in round_.pairings)
        self._absentees = _absentees(play)
        self._clubs = _clubs(play) if play.stage.keep_clubs_apart else {}
        byes = Counter(pair for round_ in rounds for pair in round_.byes)
        fewest = min(byes[pair] for pair in field.scores)
        self._may_rest = {pair for pair in field.scores if byes[pair] == fewest}

    @property
    def _is_opening(self) -> bool:
        """Whether only the seeding tells the pairs apart: none has played or brought a record."""
        return not self._play.draw.rounds and max(self._field.scores.values()) == self._lowest

    def draw(self) -> Round:
        if self._is_opening:
            return self._parted(self._opening_round())
        order, neighbours = self._order(), self._neighbours()
        while (drawn := self._match(order, neighbours)).rematches and neighbours < len(order):
            neighbours *= 4
        return drawn

    def allows(self, recorded: Round, own: Round) -> bool:
        """Whether a stored draw is as good as our own. Equally good draws are many."""
        if self._is_opening:
            return replace(recorded, more_to_come=False) == own
        return (
            Counter(recorded.drawn) == Counter(own.drawn)
            and recorded.missed == own.missed
            and (recorded.bye in self._may_rest if own.bye else recorded.bye is None)
            and recorded.rematches == rematches_in(self._play.draw.rounds, recorded.pairings)
            and self._total_cost(recorded) <= self._total_cost(own)
        )

    def _order(self) -> list[str]:
        """The pairs by score, and by lot on equal scores."""
        order = self._play.state.chance(f"round:{self._label}").shuffled(self._field.scores)
        return sorted(order, key=lambda pair: -self._field.scores[pair])

    def _neighbours(self) -> int:
        return _NEIGHBOURS

    def _distance_cost(self, places: int) -> int:
        return places

    def _opening_round(self) -> Round:
        """Pair the upper half of the seeding with the lower. The last seed has any bye."""
        seeded = list(self._field.scores)
        half = len(seeded) // 2
        pairings = tuple(zip(seeded[:half], seeded[half : 2 * half], strict=True))
        return Round(pairings, seeded[-1] if len(seeded) % 2 else None, self._field.missed)

    def _parted(self, round_: Round) -> Round:
        """The opening round with club mates parted. A seeded pair in the upper half stays."""
        if not self._clubs:
            return round_
        state = self._play.state
        upper_half = {first for first, _ in round_.pairings}
        by_lot = self._play.number == 1 and state.draw == "random"
        fixed = set() if by_lot else {p for p in upper_half if is_pair(p) and state.pairs[p].seed}
        seeds = [Seed(Entrant(p), self._clubs.get(p), p in fixed) for p in self._field.scores]
        lines = [*round_.drawn, None]
        return round_.moved(dict(zip(lines, part_club_mates(lines, seeds), strict=True)))

    def _match(self, order: list[str], neighbours: int) -> Round:
        count = len(order)
        costs = [
            (a, b, self._cost(order[a], order[b]) + self._distance_cost(b - a))
            for a in range(count)
            for b in range(a + 1, min(count, a + 1 + neighbours))
        ]
        if count % 2:
            resting = (a for a, pair in enumerate(order) if pair in self._may_rest)
            costs += ((a, count, self._bye_cost(order[a])) for a in resting)
        matched = cheapest_matching(count + count % 2, costs)
        pairings = tuple((order[a], order[b]) for a, b in matched if b < count)
        bye = next((order[a] for a, b in matched if b == count), None)
        return Round(
            pairings, bye, self._field.missed, rematches_in(self._play.draw.rounds, pairings)
        )

    def _cost(self, first: str, second: str) -> int:
        gap = self._field.scores[first] - self._field.scores[second]
        meetings = self._met.get(frozenset((first, second)), 0)
        club_mates = first in self._clubs and self._clubs[first] == self._clubs.get(second)
        weights = self._WEIGHTS
        return (
            bool(meetings) * weights.rematch
            + meetings * weights.earlier_meeting
            + gap * gap * weights.score_gap
            + club_mates * weights.club_mates
        )

    def _bye_cost(self, pair: str) -> int:
        if not self._field.bye_to_lowest:
            return 0
        # Such a bye is a win, and staying away must not be the way to one.
        lead = self._field.scores[pair] - self._lowest
        absent, weights = pair in self._absentees, self._WEIGHTS
        return absent * weights.bye_to_absentee + lead * weights.bye_to_higher_score

    def _total_cost(self, round_: Round) -> int:
        matches = sum(self._cost(a, b) for a, b in round_.pairings if a and b)
        return matches + (self._bye_cost(round_.bye) if round_.bye else 0)


class PairingV2(Pairing):
    """Gives each pairing and bye a lot from the seed, which costs less than any aim.

    So one round is the cheapest, and nobody can choose among those that meet the aims.
    """

    _WEIGHTS = AimWeights(2**110, 2**93, 2**92, 2**80, 2**52, 2**42)

    def allows(self, recorded: Round, own: Round) -> bool:
        """Whether a stored draw costs what ours does, and is listed in the same order.

        It need not be ours, as the library may break a tie of whole sums of lots either way.
        """
        if not super().allows(recorded, own):
            return False
        return self._is_opening or (
            self._total_cost(recorded) == self._total_cost(own) and self._is_in_order(recorded)
        )

    def _is_in_order(self, round_: Round) -> bool:
        """Whether the sides and matches follow the order, which gives the mano and the tables."""
        place: dict[Occupant, int] = {pair: at for at, pair in enumerate(self._order())}
        rows = [(place.get(a, -1), place.get(b, -1)) for a, b in round_.pairings]
        return rows == sorted(rows) and all(0 <= a < b for a, b in rows)

    def _neighbours(self) -> int:
        return _WHOLE_FIELD if len(self._field.scores) <= _WHOLE_FIELD else _NEIGHBOURS

    def _distance_cost(self, places: int) -> int:
        return 0

    def _cost(self, first: str, second: str) -> int:
        low, high = sorted((self._numbers[first], self._numbers[second]))
        return super()._cost(first, second) + self._lot(low, high)

    def _bye_cost(self, pair: str) -> int:
        return super()._bye_cost(pair) + self._lot(0, self._numbers[pair])

    def _lot(self, low: int, high: int) -> int:
        return self._play.state.chance(f"pairing:{self._label}:{low}:{high}").below(_LOTS)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {pair: self._play.state.pairs[pair].number for pair in self._field.scores}


def rematches_in(earlier: Sequence[Round], pairings: Sequence[tuple[Occupant, Occupant]]) -> int:
    met = {frozenset(sides) for round_ in earlier for sides in round_.pairings}
    return sum(frozenset(sides) in met for sides in pairings)


def _clubs(play: StagePlay) -> dict[str, TextRef]:
    return {pair: club for pair in play.draw.pairs if (club := play.state.pairs[pair].club)}


def _absentees(play: StagePlay) -> set[str]:
    missed = {pair for round_ in play.draw.rounds for pair in round_.missed if is_pair(pair)}
    walked = (f.pairs[side] for f in play.fixtures if f.outcome for side in f.outcome.absent)
    return missed.union(walked)
