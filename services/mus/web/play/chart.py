"""The race to the target: where each line of a game's chart runs."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from mus.app.matches.review import Chapter
from mus.rules.outcome import Score
from mus.rules.ruleset import Ruleset
from mus.rules.terms import SIDES
from mus.rules.views.ledger import LedgerLine

LEFT, RIGHT, TOP, BOTTOM = 30, 330, 10, 160


class Band(NamedTuple):
    """The stretch of the chart that one chapter takes."""

    page: int
    deal: int | None
    x: float
    width: float


class Race(NamedTuple):
    game: int
    score: tuple[int, int]
    bands: list[Band]
    lines: list[str]
    ends: list[float]
    levels: dict[int, float]


def races(chapters: Sequence[Chapter], rules: Ruleset, vacas: Sequence[Score]) -> list[Race]:
    games = groupby(enumerate(chapters, 1), key=lambda page: page[1].game)
    return [_race(game, dict(pages), rules.target_of(game, vacas)) for game, pages in games]


def _race(game: int, pages: dict[int, Chapter], target: int) -> Race:
    def height(stones: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * stones / target, 1)

    width = (RIGHT - LEFT) / len(pages)
    bands = [
        Band(page, chapter.deal, round(LEFT + place * width, 1), round(width, 1))
        for place, (page, chapter) in enumerate(pages.items())
    ]
    points = [point for band in bands for point in _points(band, pages[band.page].ledger)]
    score = points[-1][1] if points else (0, 0)
    lines = [
        f"M{LEFT} {BOTTOM}" + "".join(f"H{x}V{height(at[side])}" for x, at in points) + f"H{RIGHT}"
        for side in SIDES
    ]
    levels = {stones: height(stones) for stones in _levels(target)}
    return Race(game, score, bands, lines, [height(stones) for stones in score], levels)


def _points(band: Band, ledger: Sequence[LedgerLine]) -> Iterator[tuple[float, tuple[int, int]]]:
    for place, payment in enumerate(ledger, 1):
        yield round(band.x + band.width * place / (len(ledger) + 1), 1), payment.score


def _levels(target: int) -> list[int]:
    step = 10 * max(1, target // 40)
    return [*range(0, max(1, target - step // 3), step), target]
