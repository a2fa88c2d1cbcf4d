"""`python -m tests.analysis.verdicts` prints how often the review says each thing of bots."""

from itertools import islice
from statistics import fmean, stdev

from mus.analysis.match_analysis import analyse
from tests.analysis.luck.study import even_games, uneven_games


def report(title, histories):
    found = [analyse(events) for events in histories]
    spread = stdev(each.play for each in found)
    print(f"{title}, {len(found)} games: the standard deviation of play is {spread:.2f}")
    for part in ("had_the_cards", "played_better"):
        said = [getattr(each.verdict, part) for each in found]
        shares = (f"side {side} {fmean(it == side for it in said):.1%}" for side in (0, 1))
        print(f"  {part}: {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    report("good against bad", islice(uneven_games(), 500))
    report("standard", islice(even_games("standard"), 1200))
