"""What Swiss and ceros share: each round is drawn when the one before is over, and stored."""

from collections.abc import Collection, Iterator, Sequence

from mus.tournament.draw import Entrant, Occupant, Round, is_pair
from mus.tournament.formats.base import Format, Groups, Qualification, Seed
from mus.tournament.play import Slot, StagePlay
from mus.tournament.stage import Level, Stage
from mus.tournament.standings.rows import annulled


class RoundByRound(Format):
    def arrange(self, stage: Stage, seeds: Sequence[Seed]) -> Groups:
        return (tuple(seed.entrant.pair for seed in seeds),)

    def slots(self, play: StagePlay) -> list[Slot]:
        slots: list[Slot] = []
        for number, round_ in enumerate(play.draw.rounds, 1):
            level = self.level(round_)
            byes = [(round_.bye, None)] if round_.bye else []
            slots += (
                Slot(_key(number, sides), number, sides, level=level)
                for sides in (*round_.pairings, *byes)
            )
        return slots

    def level(self, round_: Round) -> Level:
        return "stage"

    def cut(self, play: StagePlay, out: Collection[str]) -> Qualification:
        if not self.is_played(play):
            return Qualification((), (), complete=False)
        out = play.moved_on.union(out)
        pairs = (row.pair for row in self.standings(play)[0] if row.pair not in out)
        entrants = tuple(Entrant(pair, 1, place) for place, pair in enumerate(pairs, 1))
        passing = play.stage.qualifiers or 0
        return Qualification(entrants[:passing], entrants[passing:], complete=True)


def _key(round_: int, sides: tuple[Occupant, Occupant]) -> str:
    """A slot's key. It names the pairs, so a match outlives a redraw that pairs them again."""
    first, second = sorted((side or "bye").rpartition("-")[2] for side in sides)
    return f"R{round_}.{first}.{second}"


def byes(play: StagePlay, rounds: Sequence[Round]) -> Iterator[str]:
    """A pair once for each of these rounds without an opponent, or against one since annulled."""
    gone: set[Occupant] = {None, *annulled(play)}
    for round_ in rounds:
        for first, second in (*round_.pairings, (round_.bye, None)):
            if (first in gone) != (second in gone):
                yield from filter(is_pair, [second if first in gone else first])


def split_by_presence(play: StagePlay, pairs: Sequence[str]) -> tuple[list[str], tuple[str, ...]]:
    away = annulled(play).union(play.departed)
    return [p for p in pairs if p not in away], tuple(p for p in pairs if p in away)
