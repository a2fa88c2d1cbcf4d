"""Cut a match's history into the stretches over which its chance is followed."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from mus.rules import events as ev
from mus.rules.review import states, undone_indexes
from mus.rules.state import Match

StretchKind = Literal["deal", "tally", "ruling", "result"]
Judged = Literal["all", "part", "nothing"]
"""Of a deal's cards, in telling its luck."""


class Stretch(Struct):
    """A deal; a side's run of tallied stones; a ruling between deals; or a result entered."""

    kind: StretchKind
    before: Match
    after: Match
    steps: list[tuple[ev.Event, Match]]
    """The events that stand, each with the match just after it."""

    @property
    def was_ruled_on(self) -> bool:
        return any(isinstance(e, ev.RulingMade) and e.award != "note" for e, _ in self.steps)


def stretches(events: Sequence[ev.Event]) -> list[Stretch]:
    """Each begins where the last one ended. What was undone or reopened is in none."""
    found: list[Stretch] = []
    undone, before = undone_indexes(events), None
    for index, event, state in states(events):
        if before and index not in undone:
            if kind := _begins(event, before, found[-1] if found else None):
                found.append(Stretch(kind, before, state, []))
            if found:
                found[-1].steps.append((event, state))
        if found:
            found[-1].after = state
        before = state
    return found


def _begins(event: ev.Event, before: Match, last: Stretch | None) -> StretchKind | None:
    match event:
        case ev.CardsDealt():
            return "deal"
        case ev.StonesTallied() if last and _runs_on(last, event):
            return None
        case ev.StonesTallied() | ev.GameTallied():
            return "tally"
        case ev.RulingMade() if event.award != "note" and before.deal is None:
            return "ruling"
        case ev.ResultEntered() if not (last and last.kind == "result"):
            return "result"
    return None


def _runs_on(last: Stretch, event: ev.StonesTallied) -> bool:
    """Whether these stones go to the same side as the last, in the same game."""
    first, latest = last.steps[0][0], last.steps[-1][0]
    same_side = isinstance(first, ev.StonesTallied) and first.side == event.side
    return same_side and not isinstance(latest, ev.GameBegun)
