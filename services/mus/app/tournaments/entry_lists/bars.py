"""Read a list in which a pair may be just a name, as when bars enter before choosing players."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from mus.app.tournaments.entry_lists.cells import SheetRow, stands_apart, words
from mus.app.tournaments.entry_lists.chat import without_emoji, without_marker
from mus.app.tournaments.entry_lists.entries import Findings, no_pairs
from mus.app.tournaments.entry_lists.grid import read_grid_by, read_laid_out
from mus.app.tournaments.entry_lists.headings import read_heading
from mus.app.tournaments.entry_lists.headless import worded_columns
from mus.app.tournaments.entry_lists.layout import Layout, find_header, layout_from
from mus.app.tournaments.entry_lists.wording import is_club, is_title

_HEADER_WITHIN = 10
_VENUES = frozenset(
    """bar bars bares pub pubs venue establecimiento establecimientos local locales taberna
    tabernak etablissement etablissements krog krogar""".split()  # noqa: SIM905
)
_NAME_OF = frozenset("name nombre izena nom namn of the de del du".split())  # noqa: SIM905
_PEOPLE = ("player", "players", "given", "surname")


def read_bars(rows: Sequence[SheetRow], *, delimited: bool) -> Findings:
    return read_grid_by(lambda kept: _read(kept, delimited), rows)


def find_bars_header(rows: Sequence[SheetRow]) -> SheetRow | None:
    """The first row that heads a column as that of the pairs' names, unless a bar comes first."""
    for row in rows[:_HEADER_WITHIN]:
        if _name_column(row) is not None:
            return row
        if (
            is_club(row.filled[0])
            and len(row.filled) >= len(rows[-1].filled)
            and not is_title(row.filled[0])
        ):
            break
    return None


def _read(rows: Sequence[SheetRow], delimited: bool) -> Findings:
    header = find_bars_header(rows)
    if header is None and not _heads_players(header := find_header(rows)):
        return _without_header(rows)
    assert header is not None
    above, body = rows[: rows.index(header)], rows[rows.index(header) + 1 :]
    if not body:
        raise no_pairs()
    return read_laid_out(_layout(header, body), header, above, body, delimited=delimited)


def _layout(header: SheetRow, body: Sequence[SheetRow]) -> Layout:
    name = _name_column(header)
    people = [at for at, kind in _kinds(header).items() if kind in _PEOPLE]
    if any(row[at] for row in body for at in people):
        others = ("" if at == name else cell for at, cell in enumerate(header.cells))
        found = layout_from(replace(header, cells=tuple(others)), None, body)
        return replace(found, name=name, players_optional=True)
    kinds = {kind: at for at, kind in _kinds(header).items() if at != name}
    return Layout((), name, kinds.get("club"), kinds.get("seed"), players_optional=True)


def _without_header(rows: Sequence[SheetRow]) -> Findings:
    titles = next((at for at in range(len(rows)) if not _is_heading_line(rows, at)), len(rows))
    above, body = rows[:titles], rows[titles:]
    if not (columns := worded_columns(body)):
        raise no_pairs()
    body = [replace(row, cells=tuple(map(_unnumbered, row.cells))) for row in body]
    layout = Layout((), columns[0], players_optional=True)
    return read_laid_out(layout, None, above, body, delimited=False)


def _unnumbered(cell: str) -> str:
    """Drop the "3." of a numbered list and a chat's ticks, but not the 7 of "7 Puertas"."""
    first = cell.partition(" ")[0]
    return without_emoji(cell if first.isalnum() else without_marker(cell))


def _is_heading_line(rows: Sequence[SheetRow], at: int) -> bool:
    """Whether a row is a title. A year does not make it one, as bars are named after years."""
    first = re.sub(r"\d", "", rows[at].filled[0]).strip()
    apart = stands_apart([row.number for row in rows[at : at + 3]])
    return first.endswith(":") or (not is_club(first) and (apart or is_title(first)))


def _name_column(row: SheetRow) -> int | None:
    """The column headed as the pair, else as the bar, else as a name or a club."""
    kinds = {at: kind for at, kind in _kinds(row).items() if not _has_article(row[at])}
    venues = [at for at, cell in enumerate(row.cells) if _heads_venues(cell)]
    pairs, names, clubs = ([at for at in kinds if kinds[at] == k] for k in ("pair", "name", "club"))
    return next(iter([*pairs, *venues, *(names if len(names) == 1 else ()), *clubs]), None)


def _has_article(cell: str) -> bool:
    """Whether a known word is rather a bar's name, as in "La Peña"."""
    return words(cell)[:1] in (["la"], ["el"], ["the"], ["l"])


def _heads_venues(cell: str) -> bool:
    found = set(words(cell))
    return bool(found & _VENUES) and found <= _VENUES | _NAME_OF and not _has_article(cell)


def _heads_players(row: SheetRow | None) -> bool:
    return row is not None and any(kind in _PEOPLE for kind in _kinds(row).values())


def _kinds(row: SheetRow) -> dict[int, str]:
    return {at: found.kind for at, cell in enumerate(row.cells) if (found := read_heading(cell))}
