"""The feeds of a match, a table, a tournament and its standings."""

from collections.abc import Sequence

import msgspec

from mus.app.core.context import RequestContext
from mus.app.displays.feeds import boards
from mus.app.displays.feeds.formats import Sheet, Style, render
from mus.app.displays.feeds.rows import SCORE_KEYS, FeedRow, flat, score_row
from mus.app.tournaments.documents import get_standings
from mus.app.tournaments.spreadsheets.rows import standings_rows


class RowFilter(msgspec.Struct, frozen=True):
    """Which rows of the standings are wanted."""

    stage: str | None = None
    """A stage's number, or `final`."""

    group: int | None = None
    limit: int | None = None


def match_feed(context: RequestContext, match_id: str, style: Style) -> bytes:
    return _scores([boards.match_board(context, match_id)], style)


def table_feed(context: RequestContext, tournament_id: str, table: int, style: Style) -> bytes:
    return _scores([boards.table_board(context, tournament_id, table)], style)


def tournament_feed(
    context: RequestContext, tournament_id: str, style: Style, limit: int | None
) -> bytes:
    return _scores(boards.tournament_boards(context, tournament_id, limit), style)


def standings_feed(
    context: RequestContext, tournament_id: str, style: Style, only: RowFilter
) -> bytes:
    standings = get_standings(context, tournament_id)
    header, *lines = standings_rows(standings)
    keys = [str(key) for key in header]
    rows = [flat(dict(zip(keys, line, strict=True))) for line in lines]
    for key, wanted in (("stage", only.stage), ("group", only.group)):
        rows = [row for row in rows if wanted is None or str(row[key]) == str(wanted)]
    return render(Sheet("standings", keys, rows[: only.limit], _standing_line), style)


def _scores(shown: Sequence[boards.Board | boards.FreeTable], style: Style) -> bytes:
    rows = [flat(score_row(board)) for board in shown]
    return render(Sheet("scoreboard", SCORE_KEYS, rows, _score_line), style)


def _score_line(row: FeedRow) -> str:
    if row["status"] == boards.FREE:
        return f"Table {row['table']}"
    games = f"{row['vaca_games1']}-{row['vaca_games2']}"
    if row["vacas1"] != "":
        games += f", vacas {row['vacas1']}-{row['vacas2']}"
    if row["status"] in ("finished", "settled"):
        return f"{row['name1']} {games} {row['name2']} (final)"
    note = "void" if row["status"] == "void" else f"{row['round']} {row['stake']}"
    stones = f"{row['stones1']}-{row['stones2']}"
    return f"{row['name1']} {stones} {row['name2']} ({games}) {note}".rstrip()


def _standing_line(row: FeedRow) -> str:
    table = "final" if row["stage"] == "final" else f"{row['stage']}.{row['group']}"
    place = f"{row['place']}." if row["place"] else "-"
    return f"[{table}] {place} {row['name']} {row['won']}-{row['lost']}"
