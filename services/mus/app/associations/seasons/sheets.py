"""A season's ranking as a spreadsheet."""

from collections.abc import Iterable, Iterator

from mus.app.associations.seasons.defining import get_season
from mus.app.associations.seasons.rankings import SeasonResult, SeasonRow, whole_ranking
from mus.app.core.context import RequestContext
from mus.app.core.shared_work import SharedFile
from mus.app.tournaments.spreadsheets.downloads import Format, written
from mus.app.tournaments.spreadsheets.wording import FOR_PROGRAMS, SheetWording
from mus.app.tournaments.spreadsheets.writing import Cell
from mus.association.seasons.ranking import Ranked

_LONGEST_CELL = 32_000
"""A little under what Excel holds."""


def ranking_sheet(
    context: RequestContext,
    association: str,
    season: str,
    of: Ranked,
    kind: Format,
    wording: SheetWording = FOR_PROGRAMS,
) -> SharedFile:
    service, title = context.service, get_season(context, association, season).name

    def write() -> SharedFile:
        return SharedFile(written(title, _table(whole_ranking(service, season, of)), kind, wording))

    return service.shared_work.result(association, (season, of, kind, wording.language), write)


def _table(rows: Iterable[SeasonRow]) -> Iterator[list[Cell]]:
    """Tournaments share two cells: a column for each would make a federation's mostly blank."""
    yield ["rank", "name", "points", "tournaments", "counted", "left_out", "people"]
    for row in rows:
        counted = _listed(each for each in row.results if each.counted)
        left_out = _listed(each for each in row.results if not each.counted)
        people = " ".join(row.people)
        yield [row.rank, row.name, row.points, len(row.results), counted, left_out, people]


def _listed(results: Iterable[SeasonResult]) -> str:
    parts = (f"{it.name} ({it.day}) #{it.place}: {it.points}" for it in results)
    return " | ".join(parts)[:_LONGEST_CELL]
