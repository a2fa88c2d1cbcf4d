"""The feeds of a match, a table, a tournament and its standings."""

from collections.abc import Iterable, Iterator

import msgspec

from mus.app.core.context import RequestContext
from mus.app.core.shared_work import SharedFile
from mus.app.core.slices import sliced
from mus.app.displays.feeds import boards
from mus.app.displays.feeds.formats import Sheet, Style, render
from mus.app.displays.feeds.rows import SCORE_KEYS, FeedRow, flat, score_row
from mus.app.tournaments.queries import readable_tournament
from mus.app.tournaments.spreadsheets.downloads import standings_table
from mus.tournament.state import Tournament
from mus.tournament.views.clocks import live_clocks

SHORT_FEED_ROWS = 256
"""A feed no longer than this is made at once: a display must not wait behind a spreadsheet."""


class RowFilter(msgspec.Struct, frozen=True):
    """Which rows of the standings are wanted."""

    stage: str | None = None
    """A stage's number, or `final`."""

    group: int | None = None
    limit: int | None = None


def match_feed(context: RequestContext, match_id: str, style: Style) -> bytes:
    return b"".join(_scores(context, [boards.match_board(context, match_id)], style))


def table_feed(context: RequestContext, tournament_id: str, table: int, style: Style) -> bytes:
    return b"".join(_scores(context, [boards.table_board(context, tournament_id, table)], style))


def tournament_feed(
    context: RequestContext, tournament_id: str, style: Style, limit: int | None
) -> bytes | SharedFile:
    def write(state: Tournament) -> Iterator[bytes]:
        return _scores(context, boards.tournament_boards(service, state, limit), style)

    service, state = context.service, readable_tournament(context, tournament_id)
    if min(limit or len(state.fixtures), len(state.fixtures)) <= SHORT_FEED_ROWS:
        return b"".join(sliced(write(state)))
    playing = service.matches.several(fixture.id for fixture in state.playing)
    now = service.clock.now()
    ticking = (state.clocks[key].seconds_left(now) for key in live_clocks(state))
    version = state.seq, tuple(each.now.match.seq for each in playing.values()), tuple(ticking)
    return service.shared_work.file(
        tournament_id,
        ("feed", style, limit),
        version,
        lambda: write(readable_tournament(context, tournament_id)),
    )


def standings_feed(
    context: RequestContext, tournament_id: str, style: Style, only: RowFilter
) -> bytes:
    header, *lines = standings_table(context, tournament_id)
    keys = [str(key) for key in header]
    rows = [flat(dict(zip(keys, line, strict=True))) for line in sliced(lines)]
    for key, wanted in (("stage", only.stage), ("group", only.group)):
        rows = [row for row in rows if wanted is None or str(row[key]) == str(wanted)]
    sheet = Sheet("standings", keys, rows[: only.limit], _standing_line)
    return b"".join(sliced(render(sheet, style)))


def _scores(
    context: RequestContext, shown: Iterable[boards.Board | boards.FreeTable], style: Style
) -> Iterator[bytes]:
    now = context.service.clock.now()
    rows = (flat(score_row(board, now)) for board in shown)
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
    note = f"{note.rstrip()} {row['time_left']}".lstrip() if row["time_left"] else note
    stones = f"{row['stones1']}-{row['stones2']}"
    return f"{row['name1']} {stones} {row['name2']} ({games}) {note}".rstrip()


def _standing_line(row: FeedRow) -> str:
    table = "final" if row["stage"] == "final" else f"{row['stage']}.{row['group']}"
    place = f"{row['place']}." if row["place"] else "-"
    return f"[{table}] {place} {row['name']} {row['won']}-{row['lost']}"
