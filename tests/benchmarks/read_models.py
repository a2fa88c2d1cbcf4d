"""What a result costs in the largest league, what it costs others, and the largest seeding."""

from random import Random
from statistics import median
from time import perf_counter

from mus.tournament import commands as c
from tests.benchmarks.bench import ROUNDS, Row, medians
from tests.benchmarks.load import line_to, request
from tests.benchmarks.over_http import outcome, results_until_shown
from tests.tournament.night import KNOCKOUT, LEAGUE, Night, win

RESULTS = 60


def results_in_a_league(bench):
    large, small = (bench.tournament(n, stages=[LEAGUE], tables=n // 2) for n in (200, 64))
    with line_to(bench.port) as line:
        ours, theirs = (results_until_shown(each, line, RESULTS) for each in (large, small))
        times = medians(lambda: next(ours), lambda: next(theirs), rounds=RESULTS)
        yield Row("A result at 19,900 matches, beside 2,016", "ms", *times, at_most=2)
        yield _cup_beside(large, bench, line)


def _cup_beside(league, bench, line):
    """The worst moment for the cup: the league's result has just woken the only worker."""
    cup = results_until_shown(bench.tournament(13, stages=[LEAGUE]), line, RESULTS)
    dice, matches = Random(3), iter(league.matches(status="scheduled", round=2))
    caught_up = request("GET", f"/api/v1{league.path}?fresh=true")

    def beside():
        path = f"/api/v1/matches/{next(matches)['id']}/result"
        line.send(request("PUT", path, outcome(dice), league.organiser))
        took = next(cup)
        line.send(caught_up)
        return took

    times = medians(beside, lambda: next(cup), rounds=RESULTS // 2)
    return Row("A small cup's result just after that league's, and alone", "ms", *times, at_most=2)


def seeding(_):
    took = median(_seconds_to_seed(seed) for seed in range(ROUNDS))
    yield Row("Seeding a knockout from 512 groups, beside its limit", "s", took, 0.5, at_most=1)


def _seconds_to_seed(seed):
    groups = LEAGUE | {"groups": 512, "qualifiers": 2}
    night, dice = Night(1024, groups, KNOCKOUT, seed=seed, auto_advance=False), Random(seed)
    for fixture in night.live():
        night.result(fixture, win(dice.randrange(2), (2, dice.randrange(2))))
    started = perf_counter()
    night.do(c.Advance())
    assert len(night.live(stage=2)) == 512
    return perf_counter() - started
