"""Add up what each pair has done in a stage."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.rules.outcome import Outcome
from mus.tournament.final import FinalRow
from mus.tournament.play import StagePlay
from mus.tournament.scoring import Points
from mus.tournament.standings.reasons import RankingStep
from mus.tournament.state import PairResult


class Row(Struct):
    """A pair's line in a stage's table, filled in as the table is worked out."""

    pair: str
    won: int = 0
    lost: int = 0
    games_won: int = 0
    games_lost: int = 0
    stones_won: int = 0
    stones_lost: int = 0
    byes: int = 0
    stones_known: bool = True
    absences: int = 0
    """How many of its losses were not played."""

    games_in_defeats: int = 0
    stones_in_defeats: int = 0
    """Scored in the lost games of lost matches."""

    defeats_known: bool = True
    """Whether each of its defeats has its stones."""

    opponents: list[str] = []
    beaten: list[str] = []
    games_against: dict[str, int] = {}
    """The games that it won from each opponent."""

    rank: int = 0
    decided_by: str = "wins"
    measure: int | None = None
    """The pair's figure under the rule that placed it."""

    among: int = 1
    """How many pairs that rule had to separate, or left level."""

    reasons: tuple[RankingStep, ...] = ()
    """Every rule that was tried, in a table ranked by measures."""

    tie: tuple[str, ...] = ()
    """The pairs that no measure told apart, itself included, unless lots split them."""

    byes_pending: int = 0
    """Byes that will count when the round ends."""

    still_in: bool = False
    """In a table ranked by exit: the pair's run has not ended."""

    @classmethod
    def of(cls, stored: FinalRow) -> "Row":
        """A stored row. It has no `reasons`, nor what serves only to rank."""
        return cls(**asdict(stored))

    def final(self) -> FinalRow:
        return FinalRow(**{name: getattr(self, name) for name in FinalRow.__struct_fields__})

    @property
    def played(self) -> int:
        return self.won + self.lost

    def points(self, worth: Points | None) -> int:
        if worth is None:
            return self.won
        played_and_lost = self.lost - self.absences
        return worth.win * self.won + worth.loss * played_and_lost + worth.game * self.games_won

    def meet(self, opponent: str, outcome: Outcome, side: int) -> None:
        """Count a match against this opponent."""
        self.add(outcome, side)
        self.opponents.append(opponent)
        self.games_against[opponent] = self.games_against.get(opponent, 0) + outcome.games[side]
        if outcome.winner == side:
            self.beaten.append(opponent)

    def add(self, outcome: Outcome, side: int) -> None:
        self.won += outcome.winner == side
        self.lost += outcome.winner != side
        self.games_won += outcome.games[side]
        self.games_lost += outcome.games[1 - side]
        self.stones_known &= outcome.stones is not None or bool(outcome.absent)
        for stones in outcome.all_stones:
            self.stones_won += stones[side]
            self.stones_lost += stones[1 - side]
        if side in outcome.absent:
            self.absences += 1
        elif outcome.winner != side:
            self._add_defeat(outcome, side)

    def _add_defeat(self, outcome: Outcome, side: int) -> None:
        self.games_in_defeats += outcome.games[side]
        self.defeats_known &= outcome.stones is not None
        lost = (game for game in outcome.stones or () if game[side] < game[1 - side])
        self.stones_in_defeats += sum(game[side] for game in lost)


Rows = dict[str, Row]


def tally(play: StagePlay, *, annulling: bool = True) -> Rows:
    """A new row for each pair. Its lists are shared with the memo, and must stay as they are."""
    struck = annulled(play) if annulling else set()
    rows = {pair: Row(pair) for pair in play.draw.pairs}
    for pair, results in play.state.drawn[play.number].results.items():
        if pair in rows and pair not in struck:
            inputs = pair, results, struck
            row = play.memo.get(("row", play.number, pair), inputs, partial(_added_up, *inputs))
            rows[pair] = replace(row)
    for pair, carried in play.draw.carried.items():
        if pair not in struck:
            rows[pair].won += carried.won
            rows[pair].lost += carried.lost
    return rows


def annulled(play: StagePlay) -> set[str]:
    return {pair for pair in play.state.withdrawn if play.state.pairs[pair].annulled}


def _added_up(pair: str, results: Mapping[str, PairResult], struck: set[str]) -> Row:
    row = Row(pair)
    for opponent, side, outcome in results.values():
        if opponent not in struck:
            row.meet(opponent, outcome, side)
    return row


def rank_by_exit(rows: Iterable[Row], reach: Callable[[str], object]) -> list[Row]:
    """Number rows that are in order; those that reached equally far share a rank."""
    table = list(rows)
    first_places: dict[object, list[Row]] = {}
    for place, row in enumerate(table, 1):
        level = first_places.setdefault(reach(row.pair), [])
        row.rank = level[0].rank if level else place
        level.append(row)
    for level in first_places.values():
        for row in level:
            row.decided_by, row.among = "round_of_exit", len(level)
    return table
