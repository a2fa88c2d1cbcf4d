"""Fit the win chance's curves, or check them on other games. See docs/analysis.md."""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

import numpy as np
from msgspec.structs import astuple

from mus.analysis.chance import curve
from mus.analysis.chance.curve import Curve
from mus.analysis.chance.match import game_chance
from mus.rules.ruleset import PRESETS
from tests.analysis.chance.games import games

FIRST_GUESS = Curve(slope=1.0, power=0.5, mano=0.02)
STEPS = 20
NUDGE = 1e-5
HEADER = '''"""Written by `python -m tests.analysis.chance.study fit`."""

from mus.analysis.chance.curve import Curve

'''


def cases(played):
    return Counter((*score, game.winner) for game in played for score in game.scores)


def fit(seen, target):
    """The likeliest curve, by damped Fisher scoring. Its parameters' logs keep them all above 0."""
    lacking = [(target - a, target - b, 1 - 2 * mano) for a, b, mano, _ in seen]
    won, count = 1 - np.array([case[3] for case in seen]), np.array([*seen.values()])

    def chances(logs):
        edge = Curve(*np.exp(logs).tolist()).edge
        return (1 + np.array([edge(*case) for case in lacking])) / 2

    logs = np.log(astuple(FIRST_GUESS))
    each = np.eye(len(logs))
    for _ in range(STEPS):
        now = chances(logs)
        slopes = np.array([chances(logs + NUDGE * one) - now for one in each]) / NUDGE
        weighed = slopes * count / (now * (1 - now))
        step = np.linalg.solve(weighed @ slopes.T + each, weighed @ (won - now))
        logs += step / max(1, 2 * abs(step).max())
    return Curve(*np.exp(logs).round(4).tolist())


def write_curves(seen):
    lines = [f'    "{name}": {fit(seen[name], PRESETS[name].target)},\n' for name in seen]
    text = HEADER + "CURVES = {\n" + "".join(lines) + "}\n"
    Path(curve.__file__).with_name("fitted.py").write_text(text)


def tenths(seen, rules):
    """For each tenth of side 0's chance: its cases, and the points by which it was too high."""
    held, excess = Counter(), Counter()
    for (a, b, mano, winner), count in seen.items():
        chance = game_chance(rules, rules.target, (a, b), mano)
        tenth = int(10 * chance)
        held[tenth] += count
        excess[tenth] += count * (chance - (winner == 0))
    return [(held[tenth], 100 * excess[tenth] / max(held[tenth], 1)) for tenth in range(10)]


def print_calibration(seen):
    print("| Chance |", " | ".join(f"`{name}`" for name in seen), "|\n|---|---|---|---|")
    columns = [tenths(seen[name], PRESETS[name]) for name in seen]
    for tenth, row in enumerate(zip(*columns, strict=True)):
        cells = " | ".join(f"{off:+.1f} ({held:,})" for held, off in row)
        print(f"| {10 * tenth}–{10 * tenth + 10}% | {cells} |")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("purpose", choices=["fit", "check"])
    parser.add_argument("games", type=int, help="for each preset")
    asked = parser.parse_args()
    found = {name: cases(games(name, asked.purpose, asked.games)) for name in PRESETS}
    (write_curves if asked.purpose == "fit" else print_calibration)(found)
