"""Judge from an association's own results how much skill counts in it, and how fast it changes.

No one setting suits every club: where luck decides, a wide spread takes streaks for skill, and
where skill does, a narrow one learns too slowly.
"""

from collections.abc import Callable, Iterable, Sequence
from math import exp, log
from statistics import fmean

from mus.association.ratings.skills import Population, Skills, Win

USUAL = Population(spread=0.2, drift=0.3)
"""What is supposed without results: Mus is mostly luck."""

SPREADS = (0.04, 0.08, 0.13, 0.2, 0.3, 0.45, 0.67, 1.0, 1.5)
DRIFTS = (0.1, 0.3, 0.9)
LATEST_WINS = 20_000
"""Only so many are tried, as each setting costs a pass over them."""

Pace = Callable[[Iterable[Win]], Iterable[Win]]
"""Wraps each pass over the results, for a caller who may need to pause it."""


def fit(wins: Sequence[Win], pace: Pace = iter) -> Population:
    latest = wins[-LATEST_WINS:]
    spread = _weighed(SPREADS, USUAL.spread, lambda it: _evidence(pace(latest), it, USUAL.drift))
    drift = _weighed(DRIFTS, USUAL.drift, lambda it: _evidence(pace(latest), spread, it))
    return Population(spread, drift)


def _evidence(wins: Iterable[Win], spread: float, drift: float) -> float:
    """The log of the chance that this setting gave to the results, each before it was played."""
    learn = Skills(Population(spread, drift)).learn
    return sum(log(learn(win)) for win in wins)


def _weighed(values: Sequence[float], usual: float, evidence: Callable[[float], float]) -> float:
    """The mean of the values, weighed by their evidence and a log-normal prior."""
    scores = [evidence(value) - log(value / usual) ** 2 / 2 for value in values]
    weights = [exp(score - max(scores)) for score in scores]
    return fmean(values, weights)
