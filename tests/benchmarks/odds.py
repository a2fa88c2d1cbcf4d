"""The odds of a hand through the real server, and what a crowd of askers costs everyone else."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median
from urllib.parse import urlencode

from mus.rules.cards import DECK
from tests.benchmarks.bench import Row
from tests.benchmarks.load import line_to, request, seconds_to_send

LIMIT_MS = 10
ASKERS = 32
QUESTIONS = {
    "Odds of a hand, beside their limit": {"preset": "standard"},
    # The largest count: three hands, of 715 kinds each.
    "Odds with four kings, given the partner's declaration": {
        "preset": "basque",
        "pares": "-,-,yes,-",
    },
}


def hand_odds(bench):
    dice = Random(1)

    def asked(query, count):
        hands = ("".join(dice.sample(DECK, 4)) for _ in range(count))
        return [request("GET", f"/api/v1/odds?{urlencode(query | {'hand': it})}") for it in hands]

    with line_to(bench.port) as line:
        for work, query in QUESTIONS.items():
            took = median(map(line.milliseconds, asked(query, 200)))
            yield Row(work, "ms", took, LIMIT_MS, at_most=1)
        with ThreadPoolExecutor(1) as pool:
            queues = [asked(query, 30) for _ in range(ASKERS)]
            crowd, waits = pool.submit(seconds_to_send, bench.port, queues), []
            while not crowd.done():
                waits.append(line.milliseconds(request("GET", "/healthz")))
            crowd.result()
    yield Row(f"Another request, while {ASKERS} ask for those", "ms", median(waits), 10, at_most=1)
