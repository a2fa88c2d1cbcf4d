"""Swiss: a set number of rounds, in each of which pairs meet others with as many wins."""

from collections.abc import Iterator, Sequence

from mus.rules.results import walkover
from mus.tournament.draw import Round, is_pair
from mus.tournament.formats.base import Field, Size
from mus.tournament.formats.presentation import phrase
from mus.tournament.formats.rounds import RoundByRound, byes, split_by_presence
from mus.tournament.formats.seeding import depth
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage
from mus.tournament.standings.rows import Row, Rows, annulled, tally
from mus.tournament.standings.tiebreaks import rank_by_wins

_TIEBREAKS = ("buchholz", "sonneborn_berger", "game_difference")


class Swiss(RoundByRound):
    name = "swiss"
    options = {"rounds": None, "qualifiers": None, "tiebreaks": _TIEBREAKS}  # noqa: RUF012
    title = phrase("Swiss")
    about = phrase("Nobody is out; each round, like meets like.")
    position = 4

    def size(self, stage: Stage, pairs: int) -> Size:
        rounds = stage.rounds or depth(pairs)
        qualifiers = min(pairs, stage.qualifiers or 0)
        return Size(rounds * (pairs // 2), rounds, qualifiers, pairs - qualifiers)

    def next_field(self, play: StagePlay) -> Field | None:
        present, missed = split_by_presence(play, play.draw.pairs)
        if not _rounds_left(play) or len(present) < 2:
            return None
        rows = _rows(play, play.draw.rounds)
        return Field({pair: rows[pair].won for pair in present}, missed, bye_to_lowest=True)

    def standings(self, play: StagePlay) -> list[list[Row]]:
        rows = _rows(play, play.draw.rounds)
        return [rank_by_wins(list(rows.values()), rows, play, play.stage.tiebreaks or ())]

    def openings(self, play: StagePlay) -> Iterator[tuple[int, int | None]]:
        if _rounds_left(play):
            yield 1, None


class SwissV2(Swiss):
    """Ranks fairly in the middle of a round. Draws and final tables are those of version 1.

    A bye counts when its round ends, and fewer losses come before any tie-break. In version 1
    a pair that had lost could lead on a bye just drawn, or pass those still playing on Buchholz.
    """

    version = 2

    def standings(self, play: StagePlay) -> list[list[Row]]:
        ended = _ended_rounds(play)
        rows = _rows(play, ended)
        for pair in byes(play, play.draw.rounds[len(ended) :]):
            rows[pair].byes_pending += 1
        names = ("losses", *(play.stage.tiebreaks or ()))
        return [rank_by_wins(list(rows.values()), rows, play, names)]


def _ended_rounds(play: StagePlay) -> Sequence[Round]:
    rounds = play.draw.rounds
    in_play = any(f.round == len(rounds) and f.outcome is None for f in play.fixtures)
    return rounds[:-1] if in_play else rounds


def _rounds_left(play: StagePlay) -> bool:
    """Whether a round is still to be drawn. By default there are enough to leave one unbeaten."""
    return len(play.draw.rounds) < (play.stage.rounds or depth(len(play.draw.groups[0])))


def _rows(play: StagePlay, counted: Sequence[Round]) -> Rows:
    """Add up the matches, the rounds missed, and the byes of the `counted` rounds."""
    rows = tally(play)
    unplayed = walkover(play.state.drawn[play.number].rules.stage, (1,))
    for pair in byes(play, counted):
        rows[pair].add(unplayed, side=0)
        rows[pair].byes += 1
    struck = annulled(play)
    for round_ in play.draw.rounds:
        for pair in set(filter(is_pair, round_.missed)) - struck:
            rows[pair].add(unplayed, side=1)
    return rows
