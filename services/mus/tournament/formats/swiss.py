"""Swiss: a set number of rounds, in each of which pairs meet others with as many wins."""

from collections.abc import Collection, Iterator, Sequence

from mus.rules.results import walkover
from mus.tournament.draw import Round, is_pair
from mus.tournament.formats.base import RANKING_OPTIONS, Field, Qualification, Size
from mus.tournament.formats.presentation import phrase
from mus.tournament.formats.rounds import RoundByRound, byes, split_by_presence
from mus.tournament.formats.seeding import depth
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage
from mus.tournament.standings.ordering import rank_group
from mus.tournament.standings.rows import Row, Rows, annulled, tally
from mus.tournament.standings.tiebreaks import measures_of
from mus.tournament.standings.ties import FullTie, full_ties, in_doubt

_TIEBREAKS = ("buchholz", "sonneborn_berger", "game_difference")


class Swiss(RoundByRound):
    name = "swiss"
    options = {  # noqa: RUF012
        "rounds": None,
        "qualifiers": None,
        "tiebreaks": _TIEBREAKS,
        **RANKING_OPTIONS,
    }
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
        return [rank_group(list(rows.values()), rows, play, measures_of(play.stage))]

    def cut(self, play: StagePlay, out: Collection[str]) -> Qualification:
        return super().cut(play, out).less(in_doubt(self.ties(play)))

    def ties(self, play: StagePlay) -> list[FullTie]:
        if play.draws_lots or not self.is_played(play):
            return []
        cut = super().cut(play, annulled(play).union(play.departed))
        return full_ties(play, {1: self.standings(play)[0]}, cut.going_on(play))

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
        ended = ended_rounds(play)
        rows = _rows(play, ended)
        for pair in byes(play, play.draw.rounds[len(ended) :]):
            rows[pair].byes_pending += 1
        return [rank_group(list(rows.values()), rows, play, swiss_measures(play.stage))]


def swiss_measures(stage: Stage) -> tuple[str, ...]:
    """The stage's measures. If wins lead, fewer losses come next, which tells only mid-round."""
    names = measures_of(stage)
    return ("wins", "losses", *names[1:]) if names[:1] == ("wins",) else names


def ended_rounds(play: StagePlay) -> Sequence[Round]:
    rounds = play.draw.rounds
    latest = play.state.rounds.get((play.number, len(rounds)), {}).values()
    in_play = any(f.outcome is None for f in latest)
    return rounds[:-1] if in_play else rounds


def _rounds_left(play: StagePlay) -> bool:
    """Whether a round is still to be drawn. By default there are enough to leave one unbeaten."""
    return len(play.draw.rounds) < (play.stage.rounds or depth(len(play.draw.groups[0])))


def _rows(play: StagePlay, counted: Sequence[Round]) -> Rows:
    """Add up the matches, the rounds missed, and the byes of the `counted` rounds."""
    rows = tally(play)
    add_unplayed(play, rows, play.draw.rounds, counted)
    return rows


def add_unplayed(
    play: StagePlay, rows: Rows, drawn: Sequence[Round], counted: Sequence[Round]
) -> None:
    """Add a loss for each of the `drawn` rounds missed, and a win for each `counted` bye."""
    unplayed = walkover(play.state.drawn[play.number].rules.stage, (1,))
    for pair in byes(play, counted):
        rows[pair].add(unplayed, side=0)
        rows[pair].byes += 1
    struck = annulled(play)
    for round_ in drawn:
        for pair in set(filter(is_pair, round_.missed)) - struck:
            rows[pair].add(unplayed, side=1)
