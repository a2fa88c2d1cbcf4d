"""Everyone's rating and its history, from an association's results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from itertools import groupby

from msgspec import Struct

from mus.association.ledger import LedgerResult, Side
from mus.association.ratings.fitting import Pace, fit
from mus.association.ratings.history import note_day
from mus.association.ratings.scale import rating_of
from mus.association.ratings.skills import Population, Skill, Skills, Win


class RankedSkill(Struct, frozen=True):
    rank: int
    skill: Skill


class RatingTable:
    """Made from nothing each time, so it depends only on the results as they stand.

    Its `skills` are as of the latest result, so that it needs no clock.
    """

    def __init__(
        self, wins: Sequence[Win], population: Population | None = None, pace: Pace = iter
    ) -> None:
        self.population = population or fit(wins, pace)
        self.histories: dict[str, bytearray] = defaultdict(bytearray)
        skills = Skills(self.population)
        for _, played in groupby(pace(wins), lambda win: win.day):
            present: set[str | None] = set()
            for win in played:
                skills.learn(win)
                present.update(win.winners, win.losers)
            for person in filter(None, present):
                note_day(self.histories[person], skills.people[person])
        latest = max((win.day for win in wins), default=0)
        self.skills = {person: skills.on(latest, person) for person in sorted(self.histories)}

    def ranking(self) -> Iterator[RankedSkill]:
        """Best first. Equal ratings share a rank."""

        def behind(skill: Skill) -> float:
            return -rating_of(skill.mean)

        rank = 1
        for _, equals in groupby(sorted(self.skills.values(), key=behind), behind):
            sharing = list(equals)
            yield from (RankedSkill(rank, skill) for skill in sharing)
            rank += len(sharing)


def rated_wins(results: Iterable[LedgerResult]) -> list[Win]:
    """The results that count. Equal sides and days are shared, as all are held in memory."""
    sides: dict[Side, Side] = {}
    shared, ordinal = sides.setdefault, cache(date.toordinal)
    wins = []
    for result in results:
        if result.winner is None or result.walkover or result.private:
            continue
        won, lost = _seats(result.people[result.winner]), _seats(result.people[1 - result.winner])
        if not _repeats_anyone(won + lost):
            wins.append(Win(ordinal(result.day), shared(won, won), shared(lost, lost)))
    return wins


def _seats(side: Side) -> Side:
    """At least two, as a past result may name fewer. Whoever left and came back counts once."""
    if len(side) <= 2:
        return side + (None,) * (2 - len(side))
    return side[:2] + tuple(it for n, it in enumerate(side[2:], 2) if not it or it not in side[:n])


def _repeats_anyone(people: Side) -> bool:
    """Whether one person has two seats, as after a mistaken merge."""
    known = [person for person in people if person]
    return len(set(known)) < len(known)
