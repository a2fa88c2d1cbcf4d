"""`python -m tests.analysis.baseline` fits the review's chance, and measures it on other games.

Copy the steepness of `standard` into `mus/analysis/baseline/chance.py`.
"""

import pickle
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

from mus.analysis.baseline.chance import chance_of_game
from mus.analysis.match_analysis import analyse
from mus.analysis.stretches import stretches
from mus.cli.bots import play_match

PRESETS = ("standard", "basic")
FITTED_ON, MEASURED_ON = range(1200), range(10_000, 10_600)


def games(preset, seeds):
    kept = Path(tempfile.gettempdir()) / f"mus-baseline-{preset}-{seeds.start}-{seeds.stop}.pickle"
    if not kept.exists():
        rules = {"preset": preset, "games_to_win": 1}
        kept.write_bytes(pickle.dumps([play_match(rules, Random(seed)) for seed in seeds]))
    return pickle.loads(kept.read_bytes())


def fit_chance(played):
    scores = Counter(
        (deal.before.score.stones, deals[-1].after.outcome.winner)
        for deals in played
        for deal in deals
    )

    def loss(steepness):
        return -sum(
            count * np.log(abs(winner - chance_of_game(stones, 40, steepness)))
            for (stones, winner), count in scores.items()
        )

    return min((step / 20 for step in range(6, 50)), key=loss)


def measure(histories):
    found = [analyse(events) for events in histories]
    deals = [(d.chance_before, each.swings[-1].chance_after) for each in found for d in each.deals]
    said, won = np.array(deals).T
    fifths = [np.minimum(said * 5, 4).astype(int) == fifth for fifth in range(5)]
    print("chance less wins, by fifths", [f"{(said - won)[own].mean():+.3f}" for own in fifths])
    for part in ("had_the_cards", "played_better"):
        print(f"{part} {np.mean([getattr(each.verdict, part) is not None for each in found]):.0%}")


if __name__ == "__main__":
    for preset in PRESETS:
        played = [stretches(events) for events in games(preset, FITTED_ON)]
        print(f"{preset}: steepness {fit_chance(played)}")
        measure(games(preset, MEASURED_ON))
