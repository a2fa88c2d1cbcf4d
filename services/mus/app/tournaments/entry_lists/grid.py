"""Read a list that is laid out in rows and columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from mus.app.tournaments.entry_lists.cells import (
    SheetRow,
    column_letter,
    is_blank,
    is_wording,
    without_contacts,
)
from mus.app.tournaments.entry_lists.chat import read_lines, without_marker
from mus.app.tournaments.entry_lists.entries import (
    Findings,
    ListedPair,
    SheetColumn,
    Skip,
    UsedColumn,
    entry_of,
    no_pairs,
    unnamed_entry,
)
from mus.app.tournaments.entry_lists.headless import body_of, guess_layout, worded_columns
from mus.app.tournaments.entry_lists.joiners import is_two_people, missing_player, split_players
from mus.app.tournaments.entry_lists.layout import Layout, find_header, layout_from
from mus.app.tournaments.entry_lists.limits import MAX_CELLS
from mus.app.tournaments.entry_lists.wording import is_comment, is_personal, is_remark, is_title
from mus.rules.refusal import Refusal, TooLarge


def read_grid(rows: Sequence[SheetRow], *, delimited: bool) -> Findings:
    def read(kept: Sequence[SheetRow]) -> Findings:
        header = find_header(kept)
        return _with_header(header, kept, delimited) if header else _without_header(kept)

    return read_grid_by(read, rows)


def read_grid_by(
    read: Callable[[Sequence[SheetRow]], Findings], rows: Sequence[SheetRow]
) -> Findings:
    """Check the grid's size, set its comments aside, and have the rest read."""
    if sum(len(row.filled) for row in rows) > MAX_CELLS:
        raise TooLarge("too_many_cells", "the list has more than {most} cells", most=MAX_CELLS)
    comments = {row.number for row in rows if _is_comment(row)}
    findings = read([row for row in rows if row.number not in comments])
    findings.skipped |= dict.fromkeys(comments, "comment")
    return findings


def _is_comment(row: SheetRow) -> bool:
    return is_comment(row[0]) and len(row.filled) == 1


def _with_header(header: SheetRow, rows: Sequence[SheetRow], delimited: bool) -> Findings:
    above, body = rows[: rows.index(header)], rows[rows.index(header) + 1 :]
    if not body:
        raise no_pairs()
    layout = layout_from(header, above[-1] if above else None, body)
    return read_laid_out(layout, header, above, body, delimited=delimited)


def read_laid_out(
    layout: Layout,
    header: SheetRow | None,
    above: Sequence[SheetRow],
    body: Sequence[SheetRow],
    *,
    delimited: bool,
) -> Findings:
    if header:
        _refuse_pairs_above(header, above, layout)
    if header and delimited:
        _refuse_overflow(header, body, layout)
    return _read(layout, header, above, body)


def _without_header(rows: Sequence[SheetRow]) -> Findings:
    body = body_of(rows)
    above, columns = rows[: len(rows) - len(body)], worded_columns(body)
    if not columns:
        raise no_pairs()
    if len(columns) > 1:
        body = [replace(row, cells=_unnumbered(row.cells)) for row in body]
        return _read(guess_layout(body), None, above, body)
    layout = Layout(((columns[0],),))
    for row in body:
        refuse_set_aside(row, layout.roles)
    findings = read_lines([(row.number, row[columns[0]]) for row in body])
    return _described(findings, layout, None, above, body)


def _unnumbered(cells: tuple[str, ...]) -> tuple[str, ...]:
    first = cells[0]
    numbered = is_wording(first) and not first.split()[0].isalnum()
    return (without_marker(first) if numbered else first, *cells[1:])


def _read(
    layout: Layout, header: SheetRow | None, above: Sequence[SheetRow], body: Sequence[SheetRow]
) -> Findings:
    skipped = {row.number: why for row in body if (why := _why_skipped(row, layout, header))}
    rows = [row for row in body if row.number not in skipped]
    while rows and _is_footer(rows[-1], layout):
        skipped[rows.pop().number] = "footer"
    for row in rows:
        refuse_set_aside(row, layout.roles)
    if layout.row_per_player:
        entries = [_entry(pair[0], layout, *pair[1:]) for pair in _by_pair(rows, layout)]
    else:
        entries = [_entry(row, layout) for row in rows]
    return _described(Findings(entries, skipped), layout, header, above, body)


def _why_skipped(row: SheetRow, layout: Layout, header: SheetRow | None) -> Skip | None:
    if header and all(row[at].casefold() == header[at].casefold() for at in layout.roles):
        return "header"
    named = [at for at, role in layout.roles.items() if role != "seed"]
    cells = [row[at] for at in named if not is_blank(row[at])]
    # A form's unused rows are often numbered in advance.
    return "no_players" if all(map(str.isdigit, cells)) and len(cells) < 2 else None


def _is_footer(row: SheetRow, layout: Layout) -> bool:
    worded = [row[at] for at in sorted(layout.roles) if is_wording(row[at])]
    if len(worded) != 1:
        return False
    if layout.players_optional:
        return is_title(worded[0].split()[0])
    return is_title(worded[0]) if len(layout.players) == 1 else _is_closing(worded[0])


def _is_closing(text: str) -> bool:
    """Whether a row is a closing remark, and not a pair without players, as "Pareja 5"."""
    first = text.split()[0]
    return is_title(first) or (is_remark(text) and len(text.split()) > 3)


def _by_pair(rows: Sequence[SheetRow], layout: Layout) -> Iterator[list[SheetRow]]:
    """Group the rows two to a pair. The second may lack the name, as in a merged cell."""
    names, name = {}, ""
    for row in rows:
        name = names[row.number] = _cell(row, layout.name).casefold() or name
    for _, group in groupby(rows, key=lambda row: names[row.number]):
        pair = list(group)
        if len(pair) != 2:
            raise missing_player(pair[-1].number)
        yield pair


def _entry(row: SheetRow, layout: Layout, partner: SheetRow | None = None) -> ListedPair:
    players: Sequence[str] = [_player(row, columns) for columns in layout.players]
    details = [_cell(row, at) for at in (layout.name, layout.club, layout.seed)]
    if layout.players_optional and all(map(is_blank, players)):
        return unnamed_entry(row.number, *details)
    if partner:
        players = [*players, _player(partner, layout.players[0])]
    elif len(players) == 1:
        players = split_players(players[0], row.number)
    elif all(map(is_two_people, players)):
        raise Refusal("ambiguous_row", "row {row} seems to hold two pairs", row=row.number)
    return entry_of(row.number, players, *details)


def _player(row: SheetRow, columns: tuple[int, ...]) -> str:
    return " ".join(row[at] for at in columns if row[at])


def _cell(row: SheetRow, column: int | None) -> str:
    return "" if column is None else row[column]


def refuse_set_aside(row: SheetRow, columns: Iterable[int]) -> None:
    """Refuse a hidden or struck row, since only its author knows whether that pair plays."""
    if row.hidden:
        raise Refusal(
            "ambiguous_row", "row {row} is hidden or filtered: show it or remove it", row=row.number
        )
    if not row.struck.isdisjoint(columns):
        raise struck_through(row)


def struck_through(row: SheetRow) -> Refusal:
    return Refusal(
        "ambiguous_row",
        "row {row} is struck through: remove the row, or the line through it",
        row=row.number,
    )


def _refuse_pairs_above(header: SheetRow, above: Sequence[SheetRow], layout: Layout) -> None:
    """Refuse pairs above the header, where sorting a sheet may have left them."""
    for row in above:
        players = [_player(row, columns) for columns in layout.players]
        people = all(is_personal(player) and not is_remark(player) for player in players)
        if people and len(players) == 2 and not row[0].endswith(":") and not find_header([row]):
            raise Refusal(
                "ambiguous_row",
                "row {row} looks like a pair, but is above the header in row {header}",
                row=row.number,
                header=header.number,
            )


def _refuse_overflow(header: SheetRow, body: Sequence[SheetRow], layout: Layout) -> None:
    """Refuse a row with too many cells, as a separator inside a name gives."""
    width = len(header.cells)
    regular = any(len(row.cells) == width for row in body)
    may_end_empty = not layout.roles.get(width - 1, "").startswith("player")
    for row in body:
        extra = row.cells[width:]
        if any(map(is_wording, extra)) or (extra and regular and may_end_empty and row[width - 1]):
            raise too_many_cells(row)


def too_many_cells(row: SheetRow) -> Refusal:
    return Refusal(
        "ambiguous_row",
        "row {row} has more cells than the header: put a name that holds the separator "
        "in quotation marks, or give the extra column a heading",
        row=row.number,
    )


def _described(
    findings: Findings,
    layout: Layout,
    header: SheetRow | None,
    above: Sequence[SheetRow],
    body: Sequence[SheetRow],
) -> Findings:
    findings.header_row = header.number if header else None
    findings.skipped |= {row.number: "title" for row in above}
    filled = {at for row in (*body, header) if row for at, cell in enumerate(row.cells) if cell}
    for at in sorted(filled | layout.roles.keys()):
        heading = without_contacts(header[at])[:60] if header else ""
        column = column_letter(at), heading or None
        if role := layout.roles.get(at):
            findings.columns.append(UsedColumn(*column, role))
        else:
            findings.ignored_columns.append(SheetColumn(*column))
    return findings
