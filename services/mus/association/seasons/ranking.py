"""Rank a season's people, or its pairs, from the final ranks of its tournaments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from mus.association.ledger import Forfeit, LedgerPlace
from mus.association.seasons.terms import Season

Ranked = Literal["people", "pairs"]
LeftOut = Literal["not_among_best"] | Forfeit
Holder = tuple[str, ...]
"""One person; or a pair's two, in the order of their ids."""


class Earning(Struct, frozen=True, array_like=True, gc=False):
    """What one tournament gave a person or a pair. Weight and points are in hundredths."""

    tournament: str
    place: int
    weight: int
    points: int
    left_out: LeftOut | None = None


class SeasonLine(Struct, frozen=True, gc=False):
    rank: int
    people: Holder
    earnings: tuple[Earning, ...]
    """In order of date."""


def total_of(earnings: Iterable[Earning]) -> int:
    return sum(each.points for each in earnings if not each.left_out)


def rank_season(
    season: Season, weights: Mapping[str, int], places: Iterable[LedgerPlace], of: Ranked
) -> list[SeasonLine]:
    """Most points first; equal points share a rank. `places` come in the ledger's order."""
    earned: dict[Holder, dict[str, Earning]] = defaultdict(dict)
    for place in places:
        if place.private or (weight := weights.get(place.tournament)) is None:
            continue
        points = 0 if place.forfeit else season.points_for(place.place) * weight
        earning = Earning(place.tournament, place.place, weight, points, place.forfeit)
        for holder in _holders(place, of):
            _keep_better(earned[holder], earning)
    counted = {holder: _best_of(list(own.values()), season.best) for holder, own in earned.items()}
    return list(_in_order(counted))


def _holders(place: LedgerPlace, of: Ranked) -> list[Holder]:
    """Everyone who played for the pair; or the pair as it ended, if both are known."""
    if of == "people":
        return [(person,) for person in place.people if person]
    two = tuple(sorted({person for person in place.people[:2] if person}))
    return [two] if len(two) == 2 else []


def _keep_better(own: dict[str, Earning], earning: Earning) -> None:
    """Somebody who played for two pairs is paid once for the tournament."""
    known = own.get(earning.tournament)
    if known is None or earning.points > known.points:
        own[earning.tournament] = earning


def _best_of(earnings: list[Earning], best: int | None) -> tuple[Earning, ...]:
    """Mark all but the best so many. Of equal ones, the earlier counts."""
    by_points = sorted((it for it in earnings if not it.left_out), key=lambda it: -it.points)
    dropped = {each.tournament for each in by_points[best:]} if best else set()
    return tuple(
        Earning(it.tournament, it.place, it.weight, it.points, "not_among_best")
        if it.tournament in dropped
        else it
        for it in earnings
    )


def _in_order(counted: Mapping[Holder, tuple[Earning, ...]]) -> Iterator[SeasonLine]:
    ordered = sorted((-total_of(earnings), holder) for holder, earnings in counted.items())
    ranks: dict[int, int] = {}
    for position, (total, holder) in enumerate(ordered, 1):
        yield SeasonLine(ranks.setdefault(total, position), holder, counted[holder])
