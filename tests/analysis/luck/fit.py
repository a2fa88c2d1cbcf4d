"""`python -m tests.analysis.luck.fit` writes the weights of `mus.analysis.luck.value`.

The bots pay no heed to the score. So their deals are played to a distant target, and
each is then counted out at many scores.
"""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from mus.analysis.luck import value
from mus.analysis.luck.features import features
from mus.analysis.odds.rankings import hand_rankings
from mus.analysis.stretches import stretches
from mus.rules import events as ev
from mus.rules.cards import played_rank
from mus.rules.ruleset import Ruleset, resolve
from mus.rules.terms import speaking_order
from tests.analysis.luck.games import cached, play

GAMES = {(8, True): 200, (8, False): 100, (4, True): 100}
"""By kings and bonuses."""
TARGET = 200

HIDDEN, EPOCHS, BATCH, RATE, DECAY = 32, 50, 256, 0.003, 0.1
MOST = value.MOST_LACKING
PAYMENTS = 16


@dataclass
class Positions:
    """Hands at the asking of mus, and what their deal went on to pay. Mano's side comes first."""

    rules: Ruleset
    hands: np.ndarray
    paid: np.ndarray
    """By position, side and payment: the stones so far."""
    first: np.ndarray
    """Whether the hands are as they were dealt."""


def positions(kings, bonuses, count):
    preset = "standard" if bonuses else "basic"
    options = {"preset": preset, "kings": kings, "target": TARGET, "games_to_win": 1}
    ranks, rows = hand_rankings(resolve(options)).ranks, []
    for events in cached(f"fit-{kings}-{bonuses}", count, partial(play, options)):
        for stretch in stretches(events):
            if stretch.after.last_deal.ending == "target":
                continue  # Its count was cut short.
            mano, paid = stretch.steps[0][0].mano, np.zeros((2, PAYMENTS), np.int32)
            for place, each in enumerate(e for e, _ in stretch.steps if type(e) is ev.StonesPaid):
                paid[(each.side - mano) % 2, place:] += (
                    MOST if each.reason == "ordago" else each.due
                )
            for event, state in stretch.steps:
                if (first := type(event) is ev.CardsDealt) or event == ev.PhaseBegun("mus"):
                    hands = [state.deal.hands[seat] for seat in speaking_order(mano)]
                    cards = [[ranks.index(played_rank(c, kings)) for c in hand] for hand in hands]
                    rows.append((cards, paid, first))
    return Positions(resolve(options), *map(np.array, zip(*rows, strict=True)))


def outcomes(paid, ours, theirs, chances):
    """The chance of mano's side after each deal, had the sides lacked so many stones."""
    we_out = (paid[:, 0] < np.reshape(ours, (-1, 1))).sum(axis=1)
    they_out = (paid[:, 1] < np.reshape(theirs, (-1, 1))).sum(axis=1)
    left = np.maximum(theirs - paid[:, 1, -1], 0), np.maximum(ours - paid[:, 0, -1], 0)
    return np.where(we_out == they_out, 1 - chances[left], we_out < they_out)


def chances_by_score(found):
    """The chance of mano's side before a deal. Every deal pays something, so this works upward."""
    paid, chances = found.paid[found.first][:2500], np.zeros((MOST + 1, MOST + 1))
    for ours, theirs in sorted(np.ndindex(MOST, MOST), key=sum):
        chances[ours + 1, theirs + 1] = outcomes(paid, ours + 1, theirs + 1, chances).mean()
    return chances


def examples(found, chances, rng):
    """Each position at a random score, with how far its deal then moved the chance."""
    size = len(found.hands)
    target = rng.choice([30, 40, 40, 40, 40, MOST], size)
    along = rng.uniform(-0.1, 1, size).clip(0)
    stones = target * along * rng.uniform(0.4, 1.4, (2, size))
    lacking = np.maximum(target - stones.astype(int), rng.integers(1, 6, (2, size)))
    moved = outcomes(found.paid, *lacking, chances) - chances[tuple(lacking)]
    return features(found.rules, found.hands, lacking.astype(float)), moved


def gradients(weights, rows, moved):
    hidden, said = value.forward(weights, rows)
    error = (said - moved) / len(rows)
    back = np.outer(error, weights[2]) * (hidden > 0)
    return rows.T @ back, back.sum(axis=0), error @ hidden, error @ rows


def fit(sets, rng):
    """Least squares by AdamW, with new scores in each epoch."""
    width = examples(*sets[0], rng)[0].shape[1]
    weights = [rng.normal(0, 0.1, (width, HIDDEN)), *np.zeros((2, HIDDEN)), np.zeros(width)]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    for epoch in range(EPOCHS):
        drawn = [examples(*each, rng) for each in sets]
        rows, moved = map(np.concatenate, zip(*drawn, strict=True))
        rate = RATE * (1 - epoch / EPOCHS)
        for batch in np.array_split(rng.permutation(len(rows)), len(rows) // BATCH):
            slopes = gradients(weights, rows[batch], moved[batch])
            for weight, mean, square, slope in zip(weights, means, squares, slopes, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weight -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * weight)
    return weights


if __name__ == "__main__":
    found = [positions(*rules, count) for rules, count in GAMES.items()]
    print(sum(each.first.sum() for each in found), "deals")
    fitted = fit([(each, chances_by_score(each)) for each in found], np.random.default_rng(0))
    text = json.dumps([layer.round(4).tolist() for layer in fitted], separators=(",", ":"))
    Path(value.__file__).with_name(value.WEIGHTS_FILE).write_text(text + "\n")
