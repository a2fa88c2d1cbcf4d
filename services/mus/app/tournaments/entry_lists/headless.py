"""Work out which column holds what, in a list without a header."""

import re
from collections.abc import Sequence

from mus.app.tournaments.entry_lists.cells import (
    SheetRow,
    is_blank,
    is_wording,
    mostly,
    stands_apart,
)
from mus.app.tournaments.entry_lists.joiners import is_joined
from mus.app.tournaments.entry_lists.layout import Layout, numbered_twins
from mus.app.tournaments.entry_lists.wording import is_club, is_personal, is_remark, is_title
from mus.rules.refusal import Refusal


def body_of(rows: Sequence[SheetRow]) -> Sequence[SheetRow]:
    """Give the rows below any title, and below a header in an unknown language."""
    for at, row in enumerate(rows):
        apart = stands_apart([one.number for one in rows[at : at + 3]])
        if not _is_title(row, apart) and not _is_header(row, rows[at + 1 : at + 2]):
            return rows[at:]
    return []


def worded_columns(body: Sequence[SheetRow]) -> list[int]:
    """The columns that could hold names, unlike row numbers, dates, telephones and ticks."""
    columns = range(max((len(row.cells) for row in body), default=0))
    return [at for at in columns if mostly(is_wording(row[at]) for row in body if row[at])]


def guess_layout(body: Sequence[SheetRow]) -> Layout:
    columns = worded_columns(body)
    _refuse_strays(body, columns[2:])
    cells = [[row[at] for row in body if len(row.filled) > 1] for at in columns]
    joined = [mostly(map(is_joined, column)) for column in cells]
    if joined == [False, False]:
        return Layout(((columns[0],), (columns[1],)))
    if joined == [False, True]:
        return Layout(((columns[1],),), name=columns[0])
    if joined == [False, False, False]:
        first, second, third = columns
        if _are_pair_names(*cells):
            return Layout(((second,), (third,)), name=first)
        if _are_labels(cells[2]) and all(map(is_personal, cells[0])):
            club = third if mostly(map(is_club, cells[2])) else None
            return Layout(((first,), (second,)), club=club)
    raise Refusal(
        "ambiguous_columns",
        "from row {row} on, it is unclear which columns hold the players: "
        "add a header such as Pair, Player 1, Player 2, Club",
        row=body[0].number,
    )


def _refuse_strays(body: Sequence[SheetRow], columns: list[int]) -> None:
    """Refuse a third name in just a few rows: a third player, or a name with the separator."""
    for at in columns:
        if mostly(not row[at] for row in body):
            raise Refusal(
                "ambiguous_row",
                "row {row} has more names than the others: leave two, or add a header",
                row=next(row.number for row in body if row[at]),
            )


def _is_title(row: SheetRow, apart: bool) -> bool:
    if len(row.filled) == 1 and not is_joined(row.filled[0]):
        return apart or is_remark(row.filled[0]) or is_blank(row.filled[0])
    worded = [cell for cell in row.filled if is_wording(cell)]
    if len(worded) < 2:
        return all(map(is_remark, worded)) and not any(map(is_joined, worded))
    return len(worded) == 2 and any(map(is_title, worded)) and not is_joined(worded[1])


def _is_header(row: SheetRow, below: Sequence[SheetRow]) -> bool:
    """Whether a row is like "Spieler 1, Spieler 2", above names that are not numbered."""
    numbered = any(re.search(r"[^\W\d] ?\d$", cell) for other in below for cell in other.cells)
    return bool(numbered_twins(row)) and bool(below) and not numbered


def _are_pair_names(names: list[str], firsts: list[str], seconds: list[str]) -> bool:
    """Whether the first column is plainly less like people than the two after it."""
    if all(" " in cell for cell in (*firsts, *seconds)):  # Then one word alone is no player.
        names = [name if " " in name else "" for name in names]
    odd = [sum(not is_personal(cell) for cell in column) for column in (names, firsts, seconds)]
    return 3 * (odd[0] - max(odd[1:])) >= len(names) and not _are_labels(seconds)


def _are_labels(cells: list[str]) -> bool:
    """Whether the cells are clubs, or anything else that repeats too often to be players."""
    filled = [cell for cell in cells if cell]
    return mostly(map(is_club, filled)) or 2 * len(set(filled)) <= len(filled)
