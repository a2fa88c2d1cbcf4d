"""A season's ranking as a flat feed."""

from mus.app.associations.seasons.defining import get_season
from mus.app.associations.seasons.rankings import SeasonRow, whole_ranking
from mus.app.core.context import RequestContext
from mus.app.core.shared_work import SharedFile
from mus.app.displays.feeds.formats import Sheet, Style, render
from mus.app.displays.feeds.rows import FeedRow
from mus.association.seasons.ranking import Ranked

KEYS = ("rank", "name", "points", "tournaments", "counted", "season")


def season_feed(
    context: RequestContext,
    association: str,
    season: str,
    of: Ranked,
    style: Style,
    limit: int | None,
) -> SharedFile:
    service, title = context.service, get_season(context, association, season).name

    def flat(row: SeasonRow) -> FeedRow:
        counted = sum(each.counted for each in row.results)
        values = (row.rank, row.name, row.points, len(row.results), counted, title)
        return dict(zip(KEYS, values, strict=True))

    def write() -> SharedFile:
        rows = map(flat, whole_ranking(service, season, of, limit))
        return SharedFile(render(Sheet("ranking", KEYS, rows, _line), style))

    return service.shared_work.result(association, (season, of, style, limit), write)


def _line(row: FeedRow) -> str:
    return f"{row['rank']} {row['name']} {row['points']}"
