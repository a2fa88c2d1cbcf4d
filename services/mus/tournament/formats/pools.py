"""Draw a round whose pairs meet only within their pools, or check a stored one."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from mus.tournament.draw import Round
from mus.tournament.formats.base import Field
from mus.tournament.formats.pairing import Pairing
from mus.tournament.play import StagePlay


class PooledPairing:
    """Pairs each pool as a round of its own.

    A cycle's first round avoids the meetings and byes of the whole stage. Its others heed only
    the cycle's: in a small pool, avoiding old opponents would keep winners from meeting.
    """

    def __init__(
        self, play: StagePlay, field: Field, pairing: Callable[[StagePlay, Field], Pairing]
    ) -> None:
        rounds = play.draw.rounds
        if rounds and rounds[-1].cycle == field.cycle:
            own = tuple(each if each.cycle == field.cycle else Round(()) for each in rounds)
            play = replace(play, draw=replace(play.draw, rounds=own))
        self._field = field
        self._pools = present_by_pool(field)
        self._pairings = [
            pairing(play, Field({p: field.scores[p] for p in pool}, (), field.bye_to_lowest))
            for pool in self._pools
        ]

    def draw(self) -> Round:
        return pooled_round(self._field, [pairing.draw() for pairing in self._pairings])

    def allows(self, recorded: Round, own: Round) -> bool:
        """Whether a stored draw is as good as our own in every pool."""
        parts = []
        for pool, pairing in zip(self._pools, self._pairings, strict=True):
            ours = pairing.draw()
            parts.append(replace(part_of(recorded, pool), rematches=ours.rematches))
            if not pairing.allows(parts[-1], ours):
                return False
        return recorded == pooled_round(self._field, parts)


def present_by_pool(field: Field) -> list[list[str]]:
    """The pairs to be drawn, for each pool that has any."""
    pools = ([pair for pair in pool if pair in field.scores] for pool in field.pools)
    return [pool for pool in pools if pool]


def part_of(round_: Round, pool: Iterable[str]) -> Round:
    """One pool's matches and bye."""
    members = set(pool)
    own = [sides for sides in round_.pairings if sides[0] in members]
    bye = next((first for first, second in own if second is None), None)
    return Round(tuple(sides for sides in own if sides[1] is not None), bye)


def pooled_round(field: Field, parts: Sequence[Round]) -> Round:
    """The pools' rounds as one. Each may have a bye, so those are listed among the pairings."""
    rows = (sides for part in parts for sides in (*part.pairings, (part.bye, None)) if sides[0])
    rematches = sum(part.rematches for part in parts)
    return Round(tuple(rows), None, field.missed, rematches, pools=field.pools, cycle=field.cycle)
