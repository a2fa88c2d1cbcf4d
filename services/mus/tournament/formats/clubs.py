"""Keep pairs of one club from meeting in a first round."""

from collections.abc import Iterator, Sequence

from mus.tournament.draw import Occupant
from mus.tournament.formats.base import Seed


def part_club_mates(lines: Sequence[Occupant], seeds: Sequence[Seed]) -> tuple[Occupant, ...]:
    """Trade pairs until club mates meet as seldom as the fixed seeds allow.

    Lines meet two by two, and `seeds` come strongest first. One trade ends a clash, with any
    pairing that has nobody of that club and a pair that may move. If there is none, the club is
    in every pairing that can change, so no draw has fewer clashes.
    """
    parting = _Parting(lines, seeds)
    for line in range(0, len(lines) - 1, 2):
        parting.part(line)
    return tuple(parting.lines)


class _Parting:
    def __init__(self, lines: Sequence[Occupant], seeds: Sequence[Seed]) -> None:
        self.lines = list(lines)
        self._seeds: dict[Occupant, Seed] = {seed.entrant.pair: seed for seed in seeds}
        self._ranks = {pair: rank for rank, pair in enumerate(self._seeds)}
        self._from_groups = len({seed.entrant.group for seed in seeds}) > 1

    def part(self, line: int) -> None:
        club = self._club(line)
        movable = [each for each in (line, line + 1) if self._may_move(each)]
        if club is None or club != self._club(line + 1) or not movable:
            return
        leaving = max(movable, key=self._rank)
        other = min(self._open_to(club), key=lambda to: self._upset(leaving, to), default=None)
        if other is not None:
            self.lines[leaving], self.lines[other] = self.lines[other], self.lines[leaving]

    def _open_to(self, club: object) -> Iterator[int]:
        for line in range(len(self.lines)):
            if self._may_move(line) and club not in (self._club(line), self._club(line ^ 1)):
                yield line

    def _upset(self, line: int, other: int) -> tuple[int, ...]:
        """How much trading two lines disturbs the draw, from the worst effect down."""
        half = len(self.lines) // 2
        return (
            self.lines[other ^ 1] is None,
            self._shared_a_group(line, other ^ 1) + self._shared_a_group(other, line ^ 1),
            line % 2 != other % 2,
            self._from_groups and (line < half) != (other < half),
            abs(self._rank(line) - self._rank(other)),
        )

    def _shared_a_group(self, line: int, other: int) -> bool:
        first, second = self._seed(line), self._seed(other)
        if not (self._from_groups and first and second):
            return False
        return first.entrant.group == second.entrant.group

    def _seed(self, line: int) -> Seed | None:
        return self._seeds.get(self.lines[line])

    def _club(self, line: int) -> object:
        return seed.club if (seed := self._seed(line)) else None

    def _may_move(self, line: int) -> bool:
        return (seed := self._seed(line)) is not None and not seed.fixed

    def _rank(self, line: int) -> int:
        return self._ranks[self.lines[line]]
