"""The podium of each stage that is played for its own prizes."""

from collections.abc import Sequence

from msgspec import Struct

from mus.tournament.formats import format_of
from mus.tournament.links import links_from
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage
from mus.tournament.standings.rows import Row

PLACES = 3


class PodiumPlace(Struct, frozen=True):
    rank: int
    pair: str
    name: str


def prize_stages(stages: Sequence[Stage]) -> list[int]:
    """The stages whose winner goes on to no other."""
    numbers = range(1, len(stages) + 1)
    return [n for n in numbers if not any(link.leads for link in links_from(stages, n))]


def podium_of(
    play: StagePlay, groups: list[list[Row]], names: dict[str, str]
) -> tuple[PodiumPlace, ...]:
    """The top of a finished stage, without disqualified pairs. Equal groups have no one top."""
    has_top = len(groups) == 1 or format_of(play).groups_are_ranked
    if not has_top or play.number not in prize_stages(play.state.stages):
        return ()
    pairs = play.state.pairs
    rows = [r for r in groups[0] if not (pairs[r.pair].disqualified or pairs[r.pair].annulled)]
    ranks: dict[int, int] = {}
    for place, row in enumerate(rows, 1):
        ranks.setdefault(row.rank, place)
    top = (row for row in rows if ranks[row.rank] <= PLACES)
    return tuple(PodiumPlace(ranks[row.rank], row.pair, names[row.pair]) for row in top)
