"""Ceros: a new draw each round, until pairs are out after so many losses, or zeros."""

from collections.abc import Iterator

from mus.tournament.draw import Round, is_pair
from mus.tournament.formats.base import Field, Size
from mus.tournament.formats.presentation import phrase
from mus.tournament.formats.rounds import RoundByRound, byes, split_by_presence
from mus.tournament.play import StagePlay, winner_of
from mus.tournament.stage import Level, Stage
from mus.tournament.standings.rows import Row, annulled, rank_by_exit, tally


class Ceros(RoundByRound):
    name = "ceros"
    options = {"lives": 2, "qualifiers": None}  # noqa: RUF012
    title = phrase("Ceros")
    about = phrase("A new draw each round; out on the second loss.")
    position = 5
    levels = ("final",)
    estimates_rounds = True

    def size(self, stage: Stage, pairs: int) -> Size:
        lives, qualifiers = _lives(stage), min(pairs, stage.qualifiers or 0)
        left = max(1, qualifiers)
        most = pairs * lives - max(1, left // 2)
        matches = (pairs - left) * lives
        rounds = _likely_rounds(pairs, lives, left)
        return Size(matches, rounds, qualifiers, pairs - qualifiers, max(0, most - matches))

    def level(self, round_: Round) -> Level:
        still_in = 2 * len(round_.pairings) + bool(round_.bye)
        return "final" if still_in == 2 else "semifinal" if still_in <= 4 else "stage"

    def next_field(self, play: StagePlay) -> Field | None:
        losses = _losses(play)
        alive = [pair for pair, rounds in losses.items() if len(rounds) < _lives(play.stage)]
        present, missed = split_by_presence(play, alive)
        if len(present) <= (play.stage.qualifiers or 1):
            return None
        return Field({pair: -len(losses[pair]) for pair in present}, missed, bye_to_lowest=False)

    def standings(self, play: StagePlay) -> list[list[Row]]:
        rows, losses = tally(play), _losses(play)
        exits = _exits(play, losses)
        for pair in byes(play, play.draw.rounds):
            rows[pair].byes += 1
        running = not self.is_over(play)
        for pair, row in rows.items():
            row.still_in = running and pair not in exits
            row.lost, row.measure = len(losses[pair]), exits.get(pair)
        reach = {p: _reach(exits.get(p), losses[p]) for p in rows}
        table = sorted(rows.values(), key=lambda r: (reach[r.pair], -r.won, -play.lot(r.pair)))
        return [rank_by_exit(table, reach.get)]

    def openings(self, play: StagePlay) -> Iterator[tuple[int, int | None]]:
        if len(play.draw.rounds) < _lives(play.stage):
            yield 1, None


def _lives(stage: Stage) -> int:
    return stage.lives or 1


def _losses(play: StagePlay) -> dict[str, list[int]]:
    """The rounds that each pair lost or missed."""
    losses: dict[str, list[int]] = {pair: [] for pair in play.draw.pairs}
    struck = annulled(play)
    for fixture in play.fixtures:
        if fixture.outcome and struck.isdisjoint(fixture.pairs):
            for pair in set(fixture.pairs) - {winner_of(fixture, fixture.outcome)}:
                losses[pair].append(fixture.round)
    for number, round_ in enumerate(play.draw.rounds, 1):
        for pair in filter(is_pair, round_.missed):
            losses[pair].append(number)
    return losses


def _exits(play: StagePlay, losses: dict[str, list[int]]) -> dict[str, int]:
    """The round in which each pair went out; for one that left, the last that it was drawn in."""
    lives = _lives(play.stage)
    exits = {pair: sorted(lost)[lives - 1] for pair, lost in losses.items() if len(lost) >= lives}
    last_drawn = {pair: n for n, round_ in enumerate(play.draw.rounds, 1) for pair in round_.drawn}
    for pair in losses.keys() & set(play.departed):
        left_after = last_drawn.get(pair, 0)
        exits[pair] = min(left_after, exits.get(pair, left_after))
    return exits | dict.fromkeys(losses.keys() & annulled(play), 0)


def _reach(exit_round: int | None, lost: list[int]) -> tuple[int, ...]:
    """A sort key, best first. A pair that won its last round, then left, outlasted its losers."""
    return (0, len(lost)) if exit_round is None else (1, -exit_round, exit_round in lost)


def _likely_rounds(pairs: int, lives: int, left: int) -> int:
    """Estimate the rounds, by pairing equal losses and letting the pair with fewer win."""
    losses, rounds = [0] * pairs, 0
    while len(losses) > left:
        after = (lost + place % 2 for place, lost in enumerate(losses))
        losses, rounds = sorted(lost for lost in after if lost < lives), rounds + 1
    return rounds
