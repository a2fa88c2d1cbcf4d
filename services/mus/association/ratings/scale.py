"""Skills as people read them: in points, on Elo's scale."""

from math import log, sqrt

AVERAGE = 1500
POINTS = 800 / log(10)
"""For one unit of skill. A pair whose mean is 400 points higher has odds of ten to one."""

PROVISIONAL_MATCHES = 20
"""A rating is provisional until it rests on so many."""


def rating_of(mean: float) -> float:
    return round(AVERAGE + POINTS * mean, 1)


def uncertainty_of(variance: float) -> float:
    """One standard deviation."""
    return round(POINTS * sqrt(variance), 1)
