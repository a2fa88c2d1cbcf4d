"""Point out what a draw by lot would have avoided. What came out of the hat stands regardless."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from mus.rules.text import Reader
from mus.tournament.draw import is_pair
from mus.tournament.hand import DrawShape, Places
from mus.tournament.state import DrawMade, Tournament
from mus.tournament.views.pairs import pair_name

DrawWarningCode = Literal["rematch", "club_mates", "second_bye"]
Found = Iterator[tuple[DrawWarningCode, list[str]]]

_DETAILS: dict[DrawWarningCode, str] = {
    "rematch": "{names} have met before",
    "club_mates": "{names} are of the same club",
    "second_bye": "{names} has had a bye before",
}


class DrawWarning(Struct, frozen=True):
    code: DrawWarningCode
    detail: str
    pairs: list[str]
    names: list[str]


def draw_warnings(
    state: Tournament, draw: DrawMade, shape: DrawShape, places: Places, read: Reader
) -> list[DrawWarning]:
    """The warnings about a draw, which may be incomplete, or made already."""
    found = _in_groups(state, places) if shape == "groups" else _in_pairings(state, draw, places)
    heeds_clubs = state.stages[draw.stage - 1].keep_clubs_apart is not False
    return [
        _warning(code, pairs, [pair_name(state.pairs[pair], read) for pair in pairs])
        for code, pairs in found
        if heeds_clubs or code != "club_mates"
    ]


def _warning(code: DrawWarningCode, pairs: list[str], names: list[str]) -> DrawWarning:
    return DrawWarning(code, _DETAILS[code].format(names=" and ".join(names)), pairs, names)


def _in_pairings(state: Tournament, draw: DrawMade, places: Places) -> Found:
    earlier = state.drawn[draw.stage].draw.rounds[: draw.round - 1] if draw.round else ()
    rested = {pair for round_ in earlier for pair in round_.byes}
    for row in places:
        pairs = list(filter(is_pair, row))
        if None in row and rested.intersection(pairs):
            yield "second_bye", pairs
        if len(pairs) < 2:
            continue
        if _have_met(state, draw, *pairs):
            yield "rematch", pairs
        first, second = (state.pairs[pair].club for pair in pairs)
        if first and first == second:
            yield "club_mates", pairs


def _have_met(state: Tournament, draw: DrawMade, first: str, second: str) -> bool:
    now = draw.stage, draw.round or 1
    return any(second in f.pairs and (f.stage, f.round) < now for f in state.path(first))


def _in_groups(state: Tournament, places: Places) -> Found:
    """A club with more pairs in one group than an even spread would give it."""
    groups = [list(filter(is_pair, row)) for row in places]
    clubs = [Counter(state.pairs[pair].club for pair in group) for group in groups]
    for group, counts in zip(groups, clubs, strict=True):
        for club, count in counts.items():
            if club and count > 1 and count - min(other[club] for other in clubs) > 1:
                yield "club_mates", [pair for pair in group if state.pairs[pair].club == club]
