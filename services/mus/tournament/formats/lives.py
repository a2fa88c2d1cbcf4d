"""Count the lives that pairs have lost in ceros, and estimate how a field thins out."""

from collections.abc import Iterator

from mus.tournament.draw import is_pair
from mus.tournament.play import StagePlay, winner_of
from mus.tournament.stage import Stage
from mus.tournament.standings.rows import annulled

Losses = dict[str, list[int]]
"""The rounds that each pair lost or missed. A loss that it brought along is of round 0."""


def lives_of(stage: Stage) -> int:
    return stage.lives or 1


def losses_in(play: StagePlay) -> Losses:
    losses: Losses = {pair: [] for pair in play.draw.pairs}
    for pair, carried in play.draw.carried.items():
        losses[pair] += [0] * carried.lost
    struck = annulled(play)
    for fixture in play.fixtures:
        if fixture.outcome and struck.isdisjoint(fixture.pairs):
            for pair in losses.keys() & set(fixture.pairs) - {winner_of(fixture, fixture.outcome)}:
                losses[pair].append(fixture.round)
    for number, round_ in enumerate(play.draw.rounds, 1):
        for pair in filter(is_pair, round_.missed):
            losses[pair].append(number)
    return losses


def last_lives(play: StagePlay, losses: Losses) -> dict[str, int]:
    """The pairs that have no life left, each with the round in which it lost its last."""
    lives = lives_of(play.stage)
    return {pair: sorted(lost)[lives - 1] for pair, lost in losses.items() if len(lost) >= lives}


def exits_of(play: StagePlay, losses: Losses) -> dict[str, int]:
    """The round in which each pair went out; for one that left, the last that it was drawn in."""
    exits = last_lives(play, losses)
    last_drawn = {pair: n for n, round_ in enumerate(play.draw.rounds, 1) for pair in round_.drawn}
    for pair in losses.keys() & {*play.departed, *(play.moved_on - exits.keys())}:
        left_after = last_drawn.get(pair, 0)
        exits[pair] = min(left_after, exits.get(pair, left_after))
    return exits | dict.fromkeys(losses.keys() & annulled(play), 0)


def rounds_ended(play: StagePlay) -> int:
    """How many rounds, from the first on, have all their results."""
    unfinished = (fixture.round - 1 for fixture in play.fixtures if fixture.outcome is None)
    return 0 if play.draw.has_vacancy else min([len(play.draw.rounds), *unfinished])


def likely_fields(stage: Stage, pairs: int) -> list[int]:
    """Estimate the pairs left after each round, by letting the one with fewer losses win."""
    losses: list[int] = [0] * pairs
    fields: list[int] = []
    while len(losses) > (stage.qualifiers or 1) and len(fields) != stage.rounds:
        after = (lost + place % 2 for place, lost in enumerate(losses))
        losses = sorted(lost for lost in after if lost < lives_of(stage))
        fields.append(len(losses))
    return fields


def fewest_matches(stage: Stage, pairs: int, rounds: int) -> Iterator[int]:
    """The least that each round can have: if all losses so far fell on as few pairs as possible."""
    lives, played = lives_of(stage), 0
    for ended in range(rounds):
        matches = (pairs - (played // lives if ended >= lives else 0)) // 2
        played += matches
        yield matches
