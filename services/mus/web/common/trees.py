"""A bracket's slots as trees of columns, for the public pages, print and the hall alike."""

from collections import defaultdict
from collections.abc import Callable
from itertools import zip_longest
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mus.tournament.formats.presentation import Section
from mus.tournament.views.bracket import BracketStage, SlotView
from mus.web.common.titles import translate
from mus.web.common.tournament_page import TournamentPage

Lines = Literal["joining", "straight", "last"]
"""How a column leads to the next: two slots into one, straight across, or not at all."""


class TreeColumn(Struct, frozen=True):
    title: str
    slots: list[SlotView]
    lines: Lines

    @property
    def is_final(self) -> bool:
        return self.slots[0].level == "final"

    def share(self, part: int, parts: float) -> "TreeColumn":
        """One of so many parts of the column, with at least one slot. The last may be short."""
        start, end = (int(each * len(self.slots) / parts) for each in (part, part + 1))
        return replace(self, slots=self.slots[start : max(start + 1, end)])


class Tree(Struct, frozen=True):
    heading: str | None
    columns: list[TreeColumn]


def trees_of(
    page: TournamentPage, stage: BracketStage, shows: Callable[[SlotView], bool]
) -> list[Tree]:
    """Make a tree of each section. `shows` picks among the slots that may not be needed."""
    sections = defaultdict(Section, page.format(stage.stage).sections)
    trees: dict[str, dict[int, list[SlotView]]] = defaultdict(lambda: defaultdict(list))
    for each in stage.rounds:
        for slot in each.slots:
            if not slot.conditional or shows(slot):
                trees[sections[slot.section].continues or slot.section][each.round].append(slot)
    return [
        Tree(_heading(sections[name]), _columns(page, stage.stage, rounds))
        for name, rounds in trees.items()
    ]


def _heading(section: Section) -> str | None:
    return translate(section.heading) if section.heading else None


def _columns(
    page: TournamentPage, stage: int, rounds: dict[int, list[SlotView]]
) -> list[TreeColumn]:
    following = list(rounds.values())[1:]
    return [
        TreeColumn(page.round_title(stage, number, slots[0].slot), slots, _lines(slots, after))
        for (number, slots), after in zip_longest(rounds.items(), following)
    ]


def _lines(slots: list[SlotView], after: list[SlotView] | None) -> Lines:
    if after is None:
        return "last"
    return "straight" if len(after) == len(slots) else "joining"
