"""`python -m tests.analysis.verdicts` prints how often the review says each thing of equal bots."""

from random import Random
from statistics import fmean

from mus.analysis.match_analysis import analyse
from mus.cli.bots import play_match

RULES = {"preset": "standard", "games_to_win": 1}
SEEDS = range(10_000, 10_300)


def report(histories):
    verdicts = [analyse(events).verdict for events in histories]
    for part in ("had_the_cards", "played_better"):
        print(f"{part} {fmean(getattr(each, part) is not None for each in verdicts):.0%}")


if __name__ == "__main__":
    report(play_match(RULES, Random(seed)) for seed in SEEDS)
