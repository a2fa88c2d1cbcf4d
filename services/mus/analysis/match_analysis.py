"""The analysis of a match that has its result. It holds no names.

numpy is loaded only for a match that has deals.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.analysis.bets import BetOdds, bets_of
from mus.analysis.chance.match import match_chance
from mus.analysis.stretches import Judged, Stretch, StretchKind, stretches
from mus.analysis.verdict import Verdict, verdict_on
from mus.rules import events as ev
from mus.rules.outcome import Score
from mus.rules.review import game_number
from mus.rules.state import Match

METHOD = 2
"""Raise it with any change to the figures or their fields: the stored ones are then made again."""

TURNING_POINTS = 3
DECIMALS = 4


class Swing(Struct, frozen=True):
    """What one stretch of the match did to side 0's chance."""

    kind: StretchKind
    game: int
    deal: int | None
    chance_before: float
    chance_after: float
    stones: Score
    """Of its game, at its end."""
    ordago: bool

    @property
    def size(self) -> float:
        return abs(self.chance_after - self.chance_before)


class DealAnalysis(Struct, frozen=True):
    game: int
    deal: int
    chance_before: float
    chance_after: float
    luck: float | None
    judged: Judged
    bets: tuple[BetOdds, ...]


class MatchAnalysis(Struct, frozen=True, kw_only=True):
    """Chances, luck and play are all side 0's."""

    luck: float | None = None
    play: float | None = None
    deals: tuple[DealAnalysis, ...] = ()
    chance_at_start: float | None = None
    swings: tuple[Swing, ...] = ()
    turning_points: tuple[int, ...] = ()
    """Places in `swings`."""
    verdict: Verdict | None = None

    def deals_judged(self) -> list[tuple[Judged, int]]:
        """How many deals were judged how far. One that was struck out had no luck to miss."""
        counts = Counter(
            deal.judged
            for deal in self.deals
            if deal.luck is not None or deal.chance_before != deal.chance_after
        )
        return sorted(counts.items())


def analyse(
    events: Sequence[ev.Event], pace: Callable[[Iterable[Stretch]], Iterable[Stretch]] = iter
) -> MatchAnalysis:
    """`pace` wraps the pass over the deals, for a caller who may need to pause it."""
    found = stretches(events)
    outcome = found[-1].after.outcome if found else None
    if outcome is None or outcome.winner is None:
        return MatchAnalysis()
    swings = tuple(map(_swing, found))
    deals = tuple(_deal(each) for each in pace(found) if each.kind == "deal")
    start, judged = swings[0].chance_before, [d.luck for d in deals if d.luck is not None]
    analysis = MatchAnalysis(
        deals=deals, chance_at_start=start, swings=swings, turning_points=_turning_points(swings)
    )
    if not judged:
        return analysis
    luck = round(sum(judged), DECIMALS)
    play = round(swings[-1].chance_after - start - luck, DECIMALS)
    verdict = verdict_on(luck, play, _unjudged(found, swings, deals))
    return replace(analysis, luck=luck, play=play, verdict=verdict)


def _chance(match: Match) -> float:
    """A result that named no winner, and was then taken back, counts as even."""
    chance = match_chance(match)
    return 0.5 if chance is None else chance[0]


def _swing(stretch: Stretch) -> Swing:
    paid = [state for event, state in stretch.steps if isinstance(event, ev.StonesPaid)]
    endings = [event.ending for event, _ in stretch.steps if isinstance(event, ev.DealEnded)]
    first = stretch.steps[0][0]
    return Swing(
        kind=stretch.kind,
        game=game_number(stretch.before),
        deal=first.number if isinstance(first, ev.CardsDealt) else None,
        chance_before=_chance(stretch.before),
        chance_after=_chance(stretch.after),
        stones=(paid[-1] if paid else stretch.before).score.stones,
        ordago="ordago" in endings,
    )


def _deal(stretch: Stretch) -> DealAnalysis:
    from mus.analysis.luck.deals import luck_of_deal  # It loads numpy.

    swing, luck = _swing(stretch), luck_of_deal(stretch)
    return DealAnalysis(
        swing.game,
        swing.deal or 0,
        swing.chance_before,
        swing.chance_after,
        luck.total and round(luck.total, DECIMALS),
        luck.judged,
        bets_of(stretch),
    )


def _unjudged(
    found: Sequence[Stretch], swings: Sequence[Swing], deals: Sequence[DealAnalysis]
) -> float:
    """How far the chance moved in all, other than in wholly judged deals that no ruling touched."""
    judged = {deal.deal for deal in deals if deal.judged == "all"}
    return sum(
        swing.size
        for stretch, swing in zip(found, swings, strict=True)
        if swing.deal not in judged or stretch.was_ruled_on
    )


def _turning_points(swings: Sequence[Swing]) -> tuple[int, ...]:
    """The places of the largest swings, in the order of play. An entered result is no play."""
    played = [place for place, swing in enumerate(swings) if swing.size and swing.kind != "result"]
    return tuple(sorted(sorted(played, key=lambda place: -swings[place].size)[:TURNING_POINTS]))
