"""Draw one round of Swiss or ceros as a weighted matching, or check a stored one."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from mus.rules.text import TextRef
from mus.tournament.draw import Entrant, Occupant, Round, is_pair
from mus.tournament.formats.base import Field, Seed
from mus.tournament.formats.clubs import part_club_mates
from mus.tournament.formats.matching import cheapest_matching
from mus.tournament.play import StagePlay

# Each cost outweighs any sum of those below it. The least, which is 1, is distance in the lots.
_REMATCH = 2**110
_EARLIER_MEETING = 2**86
_BYE_TO_ABSENTEE = 2**82
_BYE_TO_HIGHER_SCORE = 2**68
_SCORE_GAP = 2**32
_CLUB_MATES = 2**22

# Matching takes cubic time, so a pair is first offered only its neighbours in the order.
_NEIGHBOURS = 32


class Pairing:
    def __init__(self, play: StagePlay, field: Field) -> None:
        self._play = play
        self._field = field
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
        label = f"round:{self._play.number}:{len(self._play.draw.rounds) + 1}"
        order = self._play.state.chance(label).shuffled(self._field.scores)
        order.sort(key=lambda pair: -self._field.scores[pair])
        neighbours = _NEIGHBOURS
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
            (a, b, self._cost(order[a], order[b]) + b - a)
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
        return (
            bool(meetings) * _REMATCH
            + meetings * _EARLIER_MEETING
            + gap * gap * _SCORE_GAP
            + club_mates * _CLUB_MATES
        )

    def _bye_cost(self, pair: str) -> int:
        if not self._field.bye_to_lowest:
            return 0
        # Such a bye is a win, and staying away must not be the way to one.
        lead = self._field.scores[pair] - self._lowest
        return (pair in self._absentees) * _BYE_TO_ABSENTEE + lead * _BYE_TO_HIGHER_SCORE

    def _total_cost(self, round_: Round) -> int:
        matches = sum(self._cost(a, b) for a, b in round_.pairings if a and b)
        return matches + (self._bye_cost(round_.bye) if round_.bye else 0)


def rematches_in(earlier: Sequence[Round], pairings: Sequence[tuple[Occupant, Occupant]]) -> int:
    met = {frozenset(sides) for round_ in earlier for sides in round_.pairings}
    return sum(frozenset(sides) in met for sides in pairings)


def _clubs(play: StagePlay) -> dict[str, TextRef]:
    return {pair: club for pair in play.draw.pairs if (club := play.state.pairs[pair].club)}


def _absentees(play: StagePlay) -> set[str]:
    missed = {pair for round_ in play.draw.rounds for pair in round_.missed if is_pair(pair)}
    walked = (f.pairs[side] for f in play.fixtures if f.outcome for side in f.outcome.absent)
    return missed.union(walked)
