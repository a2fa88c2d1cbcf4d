"""Ceros: a new draw each round, until pairs are out after so many losses, or zeros."""

from collections.abc import Iterator

from mus.tournament.draw import Entrant, Round
from mus.tournament.formats.base import Field, Share, Size
from mus.tournament.formats.lives import (
    exits_of,
    fewest_matches,
    last_lives,
    likely_fields,
    lives_of,
    losses_in,
    rounds_ended,
)
from mus.tournament.formats.presentation import phrase
from mus.tournament.formats.rounds import RoundByRound, byes, split_by_presence
from mus.tournament.links import dropouts_to
from mus.tournament.play import StagePlay
from mus.tournament.stage import Level, Stage
from mus.tournament.standings.rows import Row, annulled, rank_by_exit, tally


class Ceros(RoundByRound):
    name = "ceros"
    options = {"lives": 2, "rounds": None, "qualifiers": None}  # noqa: RUF012
    title = phrase("Ceros")
    about = phrase("A new draw each round; out on the second loss.")
    position = 5
    levels = ("final",)
    estimates_rounds = True

    def size(self, stage: Stage, pairs: int) -> Size:
        lives, qualifiers = lives_of(stage), min(pairs, stage.qualifiers or 0)
        left = max(1, qualifiers)
        most = pairs * lives - max(1, left // 2)
        matches = (pairs - left) * lives
        if stage.rounds:
            most = min(most, stage.rounds * (pairs // 2))
            matches = min(matches, sum(fewest_matches(stage, pairs, stage.rounds)))
        rounds = len(likely_fields(stage, pairs))
        return Size(matches, rounds, qualifiers, pairs - qualifiers, max(0, most - matches))

    def level(self, round_: Round) -> Level:
        still_in = 2 * len(round_.pairings) + bool(round_.bye)
        if round_.more_to_come or still_in > 4:
            return "stage"
        return "final" if still_in == 2 else "semifinal"

    def next_field(self, play: StagePlay) -> Field | None:
        feeding = self._feeding(play)
        if not _rounds_left(play) or any(len(play.draw.rounds) >= _pace(s) for s in feeding):
            return None
        losses = losses_in(play)
        gone = play.moved_on.union(last_lives(play, losses))
        present, missed = split_by_presence(play, [pair for pair in losses if pair not in gone])
        if len(present) <= (play.stage.qualifiers or 1):
            return None
        scores = {pair: -len(losses[pair]) for pair in present}
        return Field(scores, missed, bye_to_lowest=False, more_to_come=bool(feeding))

    def is_played(self, play: StagePlay) -> bool:
        return super().is_played(play) and not (_rounds_left(play) and self._feeding(play))

    def standings(self, play: StagePlay) -> list[list[Row]]:
        rows, losses = tally(play), losses_in(play)
        exits = exits_of(play, losses)
        for pair in byes(play, play.draw.rounds):
            rows[pair].byes += 1
        running = not self.is_over(play)
        for pair, row in rows.items():
            row.still_in = running and pair not in exits
            row.lost, row.measure = len(losses[pair]), exits.get(pair)
        reach = {p: _reach(exits.get(p), losses[p]) for p in rows}
        table = sorted(rows.values(), key=lambda row: (reach[row.pair], _merit(row, play)))
        return [rank_by_exit(table, reach.get)]

    def dropouts(self, play: StagePlay, until_round: int | None) -> Share:
        """The last out come first. A pair that has moved on stays there, even if it withdraws."""
        over, moved_on = self.is_over(play), play.moved_on
        exits = last_lives(play, losses_in(play)) | dict.fromkeys(moved_on & annulled(play), 0)
        qualifiers = self.cut(play, annulled(play).union(play.departed)).qualifiers if over else ()
        gone = {*play.state.withdrawn, *(each.pair for each in qualifiers)}
        out = [
            pair
            for pair in play.draw.pairs
            if pair in exits and exits[pair] <= (until_round or exits[pair])
            if pair in moved_on or pair not in gone
        ]
        held = set() if play.idle else _held_back(play, exits).intersection(out) - moved_on
        free = sorted((pair for pair in out if pair not in held), key=lambda pair: -exits[pair])
        closed = over or (until_round is not None and rounds_ended(play) >= until_round)
        return Share(tuple(map(Entrant, free)), closed and not held)

    def openings(self, play: StagePlay) -> Iterator[tuple[int, int | None]]:
        if len(play.draw.rounds) < lives_of(play.stage) and _rounds_left(play):
            yield 1, None

    def _feeding(self, play: StagePlay) -> list[StagePlay]:
        """The stages that may yet send this one their dropouts."""
        links = dropouts_to(play.state.stages, play.number)
        sources = ((StagePlay.of(play.state, link.source), link.until_round) for link in links)
        return [source for source, until in sources if not self.dropouts(source, until).complete]


def has_fed_a_round(source: StagePlay) -> bool:
    """Whether the stage that takes its dropouts may draw its first round."""
    return _pace(source) > 0


def _pace(source: StagePlay) -> int:
    """How many rounds a stage may have drawn while this one still feeds it.

    One for each round that has ended here since two pairs were out. Running ahead, the first to
    come would use up their lives on each other.
    """
    exits = sorted(last_lives(source, losses_in(source)).values())
    return rounds_ended(source) - exits[1] + 1 if exits[1:] else 0


def _held_back(play: StagePlay, exits: dict[str, int]) -> set[str]:
    """Who must wait: for a match of its own, or because it may yet fill up the qualifiers."""
    latest = len(play.draw.rounds)
    held = {p for f in play.fixtures if f.outcome is None and f.round <= latest for p in f.pairs}
    borderline = (pair for pair, round_ in exits.items() if round_ == latest)
    return held.union(borderline) if play.stage.qualifiers else held


def _rounds_left(play: StagePlay) -> bool:
    return len(play.draw.rounds) != play.stage.rounds


def _merit(row: Row, play: StagePlay) -> tuple[int, int, int]:
    """Order pairs that share a rank. Stopping early leaves many level, so games count as well."""
    difference = row.games_won - row.games_lost if play.stage.rounds else 0
    return -row.won, -difference, -play.lot(row.pair)


def _reach(exit_round: int | None, lost: list[int]) -> tuple[int, ...]:
    """A sort key, best first. A pair that won its last round, then left, outlasted its losers."""
    return (0, len(lost)) if exit_round is None else (1, -exit_round, exit_round in lost)
