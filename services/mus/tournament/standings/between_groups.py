"""Compare pairs that took the same place in different groups."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from mus.tournament.play import StagePlay
from mus.tournament.standings.reasons import RankingStep, Reasons, measured
from mus.tournament.standings.rows import Row

RULES_BETWEEN_GROUPS = ("wins_per_match", "game_difference_per_match", "lots")


class EqualPlaces(Struct, frozen=True):
    """The pairs in one place of every group, best first, each with its group's number."""

    place: int
    rows: list[tuple[Row, int]]
    qualifying: int
    """How many of them go on."""

    @property
    def is_cut(self) -> bool:
        """Whether some of them go on and some do not."""
        return 0 < self.qualifying < len(self.rows)


def per_match(row: Row, play: StagePlay) -> tuple[float, float, int]:
    """A sort key for equal places of different groups: per match, as their sizes may differ.

    Division is correctly rounded, so ratios of such small numbers compare exactly as floats.
    """
    played = row.played or 1
    difference = row.games_won - row.games_lost
    return -row.won / played, -difference / played, -play.lot(row.pair)


def equal_places(
    groups: list[list[Row]], play: StagePlay, out: Collection[str]
) -> Iterator[EqualPlaces]:
    """All the winners, then all the runners-up and so on. Pairs move up past those in `out`."""
    tables = [[row for row in table if row.pair not in out] for table in groups]
    room = play.stage.qualifiers_total or 0
    for index in range(max(map(len, tables))):
        rows = [(table[index], group) for group, table in enumerate(tables, 1) if table[index:]]
        rows.sort(key=lambda entry: per_match(entry[0], play))
        all_go_on = index < (play.stage.qualifiers or 0)
        yield EqualPlaces(index + 1, rows, len(rows) if all_go_on else min(room, len(rows)))
        room = max(0, room - len(rows))


def reasons_between(rows: Sequence[Row], play: StagePlay) -> dict[str, Reasons]:
    """For each pair, the parts of `per_match` that it took to tell it from the others."""
    keys = {row.pair: per_match(row, play) for row in rows}
    sharing = Counter(key[:length] for key in keys.values() for length in range(len(key) + 1))

    def chain(row: Row) -> Iterator[RankingStep]:
        key, difference = keys[row.pair], row.games_won - row.games_lost
        figures = (row.won, row.played), (difference, row.played), (None, None)
        for done, rule in enumerate(RULES_BETWEEN_GROUPS):
            if (among := sharing[key[:done]]) > 1:
                yield measured(rule, among, sharing[key[: done + 1]], *figures[done])

    return {row.pair: tuple(chain(row)) for row in rows}
