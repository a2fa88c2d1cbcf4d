"""Times the tournament decider alone: `python -m tests.benchmarks.swiss_draw`."""

import random
from statistics import median
from time import perf_counter

from mus.tournament import events as e
from mus.tournament.formats.matching import cheapest_matching
from mus.tournament.views import bracket_view, standings_view
from tests.benchmarks.bench import Row
from tests.tournament.night import DOUBLE, KNOCKOUT, LEAGUE, SWISS, Night, win


def timed(action, *arguments):
    start = perf_counter()
    value = action(*arguments)
    return (perf_counter() - start) * 1000, value


def play(night, after_each=lambda: None):
    """Milliseconds for each result; apart, for those that caused a draw."""
    dice, results, draws = random.Random(1), [], []

    def enter(fixture):
        events = night.result(fixture, win(dice.randrange(2), (2, dice.randrange(2))))
        after_each()
        return events

    while live := night.live():
        for fixture in live:
            took, events = timed(enter, fixture)
            drew = any(isinstance(event, e.RoundDrawn | e.StageDrawn) for event in events)
            (draws if drew else results).append(took)
    return results, draws


def report(work, times):
    print(f"{work:<58} median {median(times):8.2f} ms   slowest {max(times):8.2f} ms")


def swiss_draw(_):
    _, draws = play(Night(256, SWISS | {"rounds": 9}, draw="random", tables=32))
    yield Row("A Swiss draw for 256 pairs, beside its limit", "ms", median(draws), 1000, at_most=1)


def main():
    cheapest_matching(2, [(0, 1, 0)])  # loads rustworkx, which a process does once
    for pairs in 102, 256, 1024:
        results, draws = play(Night(pairs, SWISS | {"rounds": 9}, draw="random", tables=32))
        report(f"Swiss, {pairs} pairs: a draw", draws)
        report(f"Swiss, {pairs} pairs: a result", results)
    night = Night(128, LEAGUE | {"groups": 16, "qualifiers": 2}, KNOCKOUT, tables=32)
    results, _ = play(
        night, lambda: [view(night.state, str) for view in (standings_view, bracket_view)]
    )
    report("128 pairs in 16 groups: a result, standings and bracket", results)
    report("Double elimination, 1,024 pairs: a result", play(Night(1024, DOUBLE))[0])
    took, league = timed(lambda: Night(200, LEAGUE, tables=100))
    report("League of 19,900 matches: entry and start", [took])
    report("League of 19,900 matches: a result", play(league)[0])


if __name__ == "__main__":
    main()
