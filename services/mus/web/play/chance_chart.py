"""The chart of a match's chance: where its line, its games and its turning points are drawn."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from mus.analysis.match_analysis import MatchAnalysis, Swing

LEFT, RIGHT, TOP, BOTTOM = 38, 328, 12, 152
MIDDLE = (TOP + BOTTOM) / 2
MOST_POINTS = 150


class ChancePoint(NamedTuple):
    swing: Swing
    left: float
    x: float
    y: float


class GameSpan(NamedTuple):
    game: int
    left: float
    right: float


class ChanceChart(NamedTuple):
    points: list[ChancePoint]
    """Where each swing ends. Of a very long match, every few."""
    line: str
    leads: tuple[str, str]
    """The area in which each side was the favourite."""
    games: list[GameSpan]
    turns: list[ChancePoint]


def chance_chart(analysis: MatchAnalysis) -> ChanceChart:
    swings, width = analysis.swings, (RIGHT - LEFT) / len(analysis.swings)
    every = [
        ChancePoint(swing, _x(place, width), _x(place + 1, width), _y(swing.chance_after))
        for place, swing in enumerate(swings)
    ]
    stride = ceil(len(every) / MOST_POINTS)
    kept = {*range(len(every) - 1, -1, -stride), *analysis.turning_points}
    points = [every[place] for place in sorted(kept)]
    corners = [(float(LEFT), _y(swings[0].chance_before)), *((p.x, p.y) for p in points)]
    crossed = _with_crossings(corners)
    leads = (
        _area([(x, min(y, MIDDLE)) for x, y in crossed]),
        _area([(x, max(y, MIDDLE)) for x, y in crossed]),
    )
    turns = [every[place] for place in analysis.turning_points]
    return ChanceChart(points, _path(corners), leads, _games(every), turns)


def _x(place: int, width: float) -> float:
    return round(LEFT + place * width, 1)


def _y(chance: float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * chance, 1)


def _path(corners: Sequence[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in corners)


def _area(corners: Sequence[tuple[float, float]]) -> str:
    return f"{_path(corners)}V{MIDDLE:g}H{LEFT}Z"


def _with_crossings(corners: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """Add a corner wherever the line crosses an even chance."""
    crossed = [corners[0]]
    for x, y in corners[1:]:
        last_x, last_y = crossed[-1]
        if (last_y - MIDDLE) * (y - MIDDLE) < 0:
            share = (MIDDLE - last_y) / (y - last_y)
            crossed.append((round(last_x + share * (x - last_x), 1), MIDDLE))
        crossed.append((x, y))
    return crossed


def _games(points: Sequence[ChancePoint]) -> list[GameSpan]:
    """A result that was entered belongs to no game."""
    played = (point for point in points if point.swing.kind != "result")
    games = [list(own) for _, own in groupby(played, lambda point: point.swing.game)]
    return [GameSpan(own[0].swing.game, own[0].left, own[-1].x) for own in games]
