"""Read the groups that a list's column names."""

import re
from collections.abc import Mapping

from mus.app.tournaments.entry_lists.cells import folded, mostly
from mus.rules.refusal import Refusal
from mus.tournament.limits import MAX_GROUPS

_GROUP = re.compile(
    r"(?:(?:gr[ou]\w*|poule|multzoa?) )?(?:0*(\d{1,4})(?:[.,]0)?|([a-z]))\.?(?: multzoa)?"
)


def group_numbers(cells: Mapping[int, str | None]) -> dict[int, int]:
    """Each row's group. "B" and "Grupo 2" are 2; a column of words is numbered as they occur."""
    labels = {row: folded(cell) for row, cell in cells.items() if cell}
    numbers = {label: _stated(label) for label in labels.values()}
    if not mostly(numbers[label] for label in labels.values()):
        numbers = {label: number for number, label in enumerate(numbers, 1)}
    for row, label in labels.items():
        if not 1 <= numbers[label] <= MAX_GROUPS:
            raise Refusal(
                "invalid_group",
                "the group in row {row} must be a letter or a number from 1 to {most}, or empty",
                row=row,
                most=MAX_GROUPS,
            )
    return {row: numbers[label] for row, label in labels.items()}


def _stated(label: str) -> int:
    """The number that a label states; 0 if it states none."""
    found = _GROUP.fullmatch(label)
    if found is None:
        return 0
    return int(found[1]) if found[1] else ord(found[2]) - ord("a") + 1
