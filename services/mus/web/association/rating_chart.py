"""Lay out the chart of a person's rating, for `association/rating.html` to draw."""

from collections.abc import Sequence
from math import ceil, floor

from msgspec import Struct

from mus.association.ratings.history import RatingPoint
from mus.association.ratings.scale import AVERAGE

WIDTH, HEIGHT = 320, 170
LEFT, RIGHT, TOP, BOTTOM = 44, WIDTH - 6, 12, HEIGHT - 12
STEPS = (25, 50, 100, 200, 500, 1000, 5000)
MOST_STEPS = 4


class RatingChart(Struct, frozen=True):
    """In the units of its view box. Lines are as SVG's `points`."""

    line: str
    band: str
    last: tuple[float, float]
    levels: dict[int, float]
    """The ratings that have a rule across the chart, with the height of each."""

    size: tuple[int, int] = (WIDTH, HEIGHT)
    left: int = LEFT
    right: int = RIGHT


def rating_chart(history: Sequence[RatingPoint]) -> RatingChart:
    """The band is one uncertainty either way. A single day is drawn across the whole width."""
    points = history if len(history) > 1 else [*history, *history]
    days = [(point.day - points[0].day).days for point in history] if len(history) > 1 else [0, 1]
    xs = [round(LEFT + (RIGHT - LEFT) * day / days[-1], 1) for day in days]
    upper = [point.rating + point.uncertainty for point in points]
    lower = [point.rating - point.uncertainty for point in points]
    levels = _levels(min(AVERAGE, *lower), max(AVERAGE, *upper))

    def y(rating: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - levels[0]) / (levels[-1] - levels[0]), 1)

    def line(ratings: Sequence[float]) -> list[str]:
        return [f"{x},{y(rating)}" for x, rating in zip(xs, ratings, strict=True)]

    return RatingChart(
        line=" ".join(line([point.rating for point in points])),
        band=" ".join([*line(upper), *reversed(line(lower))]),
        last=(xs[-1], y(points[-1].rating)),
        levels={level: y(level) for level in levels},
    )


def _levels(least: float, most: float) -> range:
    """Round ratings that span these two, with the average among them."""
    step = next((it for it in STEPS if most - least <= it * MOST_STEPS), STEPS[-1])
    below, above = floor((least - AVERAGE) / step), ceil((most - AVERAGE) / step)
    return range(AVERAGE + below * step, AVERAGE + above * step + 1, step)
