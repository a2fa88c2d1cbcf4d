"""Compare pairs that took the same place in different groups."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from mus.tournament.play import StagePlay
from mus.tournament.standings.reasons import Reasons, measured, skipped
from mus.tournament.standings.rows import Row
from mus.tournament.standings.tiebreaks import WHY_SKIPPED, measure_of, measures_of

TOTALS = (
    *("wins", "game_difference", "points", "games_won", "games_in_defeats"),
    *("stone_difference", "stones_won", "stones_in_defeats"),
)
"""The measures that mean the same in any group. They are taken per match, as sizes may differ."""

RULES_BETWEEN_GROUPS = tuple(f"{total}_per_match" for total in TOTALS)


class Compared(Struct, frozen=True):
    """A pair's row, and how it fared against those in the same place of other groups."""

    row: Row
    reasons: Reasons
    tie: tuple[str, ...] = ()
    """The pairs that no measure told apart, itself included, unless the stage draws lots."""

    @property
    def is_shared(self) -> bool:
        return bool(self.tie) and self.reasons[-1].rule == "shared"


class EqualPlaces(Struct, frozen=True):
    """The pairs in one place of every group, best first, each with its group's number."""

    place: int
    rows: list[tuple[Row, int]]
    qualifying: int
    """How many of them go on."""

    compared: list[Compared]

    @property
    def is_cut(self) -> bool:
        """Whether some of them go on and some do not."""
        return 0 < self.qualifying < len(self.rows)

    @property
    def tie_at_cut(self) -> tuple[str, ...]:
        """The full tie of which only some pairs go on, if there is one."""
        if not self.is_cut:
            return ()
        last_in, first_out = self.compared[self.qualifying - 1 : self.qualifying + 1]
        return last_in.tie if last_in.tie == first_out.tie else ()


def equal_places(
    groups: list[list[Row]], play: StagePlay, out: Collection[str]
) -> Iterator[EqualPlaces]:
    """All the winners, then all the runners-up and so on. Pairs move up past those in `out`."""
    tables = [[row for row in table if row.pair not in out] for table in groups]
    group_of = {row.pair: group for group, table in enumerate(tables, 1) for row in table}
    room = play.stage.qualifiers_total or 0
    for index in range(max(map(len, tables))):
        compared = compare([table[index] for table in tables if table[index:]], play)
        rows = [(each.row, group_of[each.row.pair]) for each in compared]
        all_go_on = index < (play.stage.qualifiers or 0)
        qualifying = len(rows) if all_go_on else min(room, len(rows))
        yield EqualPlaces(index + 1, rows, qualifying, compared)
        room = max(0, room - len(rows))


def compare(rows: Sequence[Row], play: StagePlay) -> list[Compared]:
    """Order rows of different groups, best first. A full tie left open is in the order of lots."""
    chains: dict[str, Reasons] = {row.pair: () for row in rows}
    levels = [list(rows)] if rows else []
    for name in _measures(play):
        levels = [level for tied in levels for level in _split(tied, name, play, chains)]
    return [each for tied in levels for each in _last_resort(tied, play, chains)]


def _measures(play: StagePlay) -> Sequence[str]:
    if play.stage.rank_by is None and play.draws_lots:
        return "wins", "game_difference"
    return [name for name in measures_of(play.stage) if name in TOTALS]


def _split(
    tied: list[Row], name: str, play: StagePlay, chains: dict[str, Reasons]
) -> list[list[Row]]:
    """Divide the tied by one measure per match, best first, and add the step to their chains."""
    if len(tied) == 1:
        return [tied]
    rule, totals = f"{name}_per_match", measure_of(name, play.method)(tied, {}, play)
    if totals is None:
        for row in tied:
            chains[row.pair] += (skipped(rule, len(tied), WHY_SKIPPED[name]),)
        return [tied]
    total = {row.pair: figure for row, figure in zip(tied, totals, strict=True)}

    def per_match(row: Row) -> float:
        # Division is correctly rounded, so ratios of such small numbers compare exactly.
        return -total[row.pair] / (row.played or 1)

    levels = [list(level) for _, level in groupby(sorted(tied, key=per_match), per_match)]
    for level in levels:
        for row in level:
            step = measured(rule, len(tied), len(level), total[row.pair], row.played)
            chains[row.pair] += (step,)
    return levels


def _last_resort(tied: list[Row], play: StagePlay, chains: dict[str, Reasons]) -> list[Compared]:
    if len(tied) == 1:
        return [Compared(tied[0], chains[tied[0].pair])]
    rows = {row.pair: row for row in tied}
    order = tie = tuple(sorted(rows, key=play.lot, reverse=True))
    if play.draws_lots:
        step, tie = measured("lots", len(tied), 1, None), ()
    elif decided := play.order_for(order):
        step, order, tie = measured("organiser", len(tied), 1, None), decided, decided
    else:
        step = measured("shared", len(tied), len(tied), None)
    return [Compared(rows[pair], (*chains[pair], step), tie) for pair in order]
