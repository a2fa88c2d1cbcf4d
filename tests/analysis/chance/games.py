"""Single games between the bots of `mus simulate`, as the scores that they passed through."""

import json
from pathlib import Path
from random import Random

from mus.cli import bots
from mus.rules.match import evolve


def play(preset, seed):
    """The winner, and (side 0's stones, side 1's, mano's side) as each deal began."""
    state, scores = None, {}
    for event in bots.play_match({"preset": preset, "games_to_win": 1}, Random(seed)):
        state = evolve(state, event)
        if state.deal:
            scores.setdefault(state.deal.number, (*state.score.stones, state.deal.mano % 2))
    return state.outcome.winner, list(scores.values())


def games(preset, purpose, count, cache: Path):
    """Each purpose has its own seeds. Games already in the cache are not played again."""
    path = cache / f"{purpose}-{preset}.jsonl"
    with path.open("a+", buffering=1) as file:
        file.seek(0)
        played = [json.loads(line) for line in file]
        for number in range(len(played), count):
            played.append(play(preset, f"{purpose} {preset} {number}"))
            file.write(json.dumps(played[-1]) + "\n")
    return played[:count]
