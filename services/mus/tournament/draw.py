"""A stage's draw: the stored places of its pairs, from which its format lays out matches."""

from collections.abc import Mapping
from typing import Self, TypeGuard

from msgspec import Struct
from msgspec.structs import replace

Occupant = str | None
"""A pair's id; or a vacancy, which starts with `?`, for a pair not yet known; or None: a bye."""

Moves = Mapping[Occupant, Occupant]
UNDECIDED = "?"


def is_pair(occupant: Occupant) -> TypeGuard[str]:
    return occupant is not None and occupant[0] != UNDECIDED


def is_vacancy(occupant: Occupant) -> bool:
    return occupant is not None and occupant[0] == UNDECIDED


class Carried(Struct, frozen=True):
    """The wins and losses that a pair brings along from its source."""

    won: int
    lost: int


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A pair, with the group and place that it qualified from (0 where there is none)."""

    pair: str
    group: int = 0
    place: int = 0
    stage: int = 0
    """The stage that it came from; 0 unless there are several that it could have."""

    carried: Carried | None = None


class Round(Struct, frozen=True, omit_defaults=True):
    """One round of a format that is drawn anew each round."""

    pairings: tuple[tuple[Occupant, Occupant], ...]
    bye: Occupant = None
    missed: tuple[Occupant, ...] = ()
    """Pairs that had left or not yet come; each loses the round."""

    rematches: int = 0
    more_to_come: bool = False
    """More pairs could still join the stage, so it is no final however few are in it."""

    pools: tuple[tuple[Occupant, ...], ...] = ()
    """If pairs meet only within pools, as in tiers: the members of each."""

    cycle: int = 0
    """Which run of rounds between two changes of the pools it belongs to."""

    @property
    def byes(self) -> list[str]:
        """The pairs that were drawn without an opponent. With pools, each may have one."""
        pooled = (a for a, b in self.pairings if b is None) if self.pools else ()
        return list(filter(is_pair, (self.bye, *pooled)))

    @property
    def drawn(self) -> list[Occupant]:
        return [*(side for sides in self.pairings for side in sides), self.bye]

    def moved(self, moves: Moves) -> Self:
        return replace(
            self,
            pairings=tuple((moves.get(a, a), moves.get(b, b)) for a, b in self.pairings),
            bye=moves.get(self.bye, self.bye),
            missed=_moved(self.missed, moves),
            pools=tuple(_moved(pool, moves) for pool in self.pools),
        )


class Draw(Struct, frozen=True):
    entrants: tuple[Entrant, ...]
    """In order of seeding."""

    groups: tuple[tuple[Occupant, ...], ...]
    """A bracket has one group: its lines from top to bottom."""

    late: tuple[tuple[Occupant, int], ...] = ()
    """Pairs added to a group after the draw, each with its group's number."""

    rounds: tuple[Round, ...] = ()
    passed_over: tuple[str, ...] = ()
    """Pairs that had withdrawn when the stage was drawn, and so could not qualify for it."""

    kept_for: tuple[Entrant, ...] | None = None
    """The source stage's outcome in spite of which the organiser kept this draw.

    In a rolling stage: the pairs that stay, although they have not gone out of their source.
    """

    by_hand: tuple[int | None, ...] = ()
    """The rounds that were drawn by hand; None is the stage's own draw."""

    @property
    def pairs(self) -> list[str]:
        return [entrant.pair for entrant in self.entrants if is_pair(entrant.pair)]

    @property
    def carried(self) -> dict[str, Carried]:
        return {e.pair: e.carried for e in self.entrants if e.carried and is_pair(e.pair)}

    @property
    def has_vacancy(self) -> bool:
        return any(is_vacancy(entrant.pair) for entrant in self.entrants)

    def members(self, group: int) -> list[Occupant]:
        late = [pair for pair, joined in self.late if joined == group]
        return [*self.groups[group - 1], *late]

    def moved(self, moves: Moves) -> Self:
        return replace(
            self,
            groups=tuple(_moved(group, moves) for group in self.groups),
            late=tuple((moves.get(pair, pair), group) for pair, group in self.late),
            rounds=tuple(round_.moved(moves) for round_ in self.rounds),
        )

    def swapped(self, first: str, second: str) -> Self:
        """The draw with two pairs exchanged. In Swiss or ceros, only the latest round changes."""
        moves: Moves = {first: second, second: first}
        if self.rounds:
            return replace(self, rounds=(*self.rounds[:-1], self.rounds[-1].moved(moves)))
        return self.moved(moves)

    def without(self, pair: str) -> Self:
        """The draw with a bye in each of the pair's places."""
        entrants = tuple(entrant for entrant in self.entrants if entrant.pair != pair)
        return replace(self.moved({pair: None}), entrants=entrants)

    def admitting(
        self, entrant: Entrant, group: int, line: int | None, *, fresh: bool = False
    ) -> Self:
        """The draw with one more pair. Unless it comes `fresh`, it has missed the rounds so far."""
        joined = replace(self, entrants=(*self.entrants, entrant))
        if line is not None:
            lines = self.groups[0]
            return replace(joined, groups=((*lines[: line - 1], entrant.pair, *lines[line:]),))
        missing = () if fresh else (entrant.pair,)
        rounds = tuple(replace(r, missed=(*r.missed, *missing)) for r in self.rounds)
        return replace(joined, late=(*self.late, (entrant.pair, group)), rounds=rounds)


def _moved(occupants: tuple[Occupant, ...], moves: Moves) -> tuple[Occupant, ...]:
    return tuple(moves.get(occupant, occupant) for occupant in occupants)
