"""What four hands are worth at a score: a small network, fitted by `tests.analysis.luck.fit`."""

from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from mus.analysis.luck.features import Figures, Ranks, features
from mus.rules.outcome import Score
from mus.rules.ruleset import Ruleset

MOST_LACKING = 80
"""The longest game that was fitted. A longer one is scaled down to it."""

WEIGHTS_FILE = "weights.json"


def worth(rules: Ruleset, hands: Ranks, lacking: Score) -> Figures:
    """For each set of hands: what it adds to the chance of mano's side in the game."""
    scaled = np.array(lacking) * min(1.0, MOST_LACKING / max(lacking))
    rows = features(rules, hands, np.repeat(scaled[:, None], len(hands), axis=1))
    return forward(_weights(), rows)[1]


def forward(weights: list[Figures], rows: Figures) -> tuple[Figures, Figures]:
    """The hidden layer, and the output."""
    inward, bias, outward, direct = weights
    hidden = np.maximum(rows @ inward + bias, 0)
    return hidden, hidden @ outward + rows @ direct


@cache
def _weights() -> list[Figures]:
    stored = files("mus.analysis.luck").joinpath(WEIGHTS_FILE).read_bytes()
    return [np.array(layer, np.float64) for layer in msgspec.json.decode(stored)]
