"""Fit the win chance's curves, or check them on other games. See docs/analysis.md."""

from argparse import ArgumentParser
from collections import Counter
from math import log
from pathlib import Path

from msgspec.structs import replace

from mus.analysis.chance import curve
from mus.analysis.chance.curve import Curve
from mus.rules.ruleset import PRESETS
from tests.analysis.chance.games import games

FIRST_GUESS = Curve(slope=0.4, power=0.5, offset=4.0, mano=0.05, doubt=0.02)
HEADER = '''"""Written by `python -m tests.analysis.chance.study fit`."""

from mus.analysis.chance.curve import Curve

'''


def cases(played):
    return Counter((*score, game.winner) for game in played for score in game.scores)


def fit(seen, target):
    """The likeliest curve, by scaling one parameter at a time, which keeps them all above 0."""

    def loss(tried):
        return -sum(
            count * log((1 + (1 - 2 * won) * tried.edge(target - a, target - b, 1 - 2 * mano)) / 2)
            for (a, b, mano, won), count in seen.items()
        )

    best, least = FIRST_GUESS, loss(FIRST_GUESS)
    for step in (1.5, 1.2, 1.1, 1.03, 1.01):
        for name in Curve.__struct_fields__ * 6:
            for factor in (step, 1 / step):
                tried = replace(best, **{name: round(getattr(best, name) * factor, 4)})
                if (lost := loss(tried)) < least:
                    best, least = tried, lost
    return best


def write_curves(seen):
    lines = [f'    "{name}": {fit(seen[name], PRESETS[name].target)},\n' for name in seen]
    text = HEADER + "CURVES = {\n" + "".join(lines) + "}\n"
    Path(curve.__file__).with_name("fitted.py").write_text(text)


def tenths(seen, rules):
    """For each tenth of side 0's chance: its cases, and the points by which it was too high."""
    from mus.analysis.chance.match import game_chance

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
