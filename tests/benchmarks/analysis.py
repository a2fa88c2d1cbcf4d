"""What a worker takes to analyse a match."""

from statistics import median
from time import perf_counter, sleep

from tests.benchmarks.bench import RULES, Row, running_bench, script

MATCHES = 30


def seconds_until_analysed(bench, seed):
    """From the match's being settled until the worker has stored its analysis."""
    match = bench.api.friendly(**RULES)["id"]
    bench.api.play(match, *script(seed))
    bench.api.fresh(f"/matches/{match}")
    started = perf_counter()
    while (stored := bench.service.analyses.get(match, revision=1)) is None:
        sleep(0.01)
    assert stored.body
    return perf_counter() - started


def worker_analysis(_):
    with running_bench(with_floor=False) as bench:
        first, *times = (seconds_until_analysed(bench, seed) for seed in range(MATCHES + 1))
    yield Row("A best of three, from settled to analysed", "s", median(times), 1, at_most=1)
    yield Row(f"  the slowest of {MATCHES}", "s", max(times), 1, at_most=1)
    yield Row("  a worker's first, which loads the models", "s", first, 1, at_most=2)
