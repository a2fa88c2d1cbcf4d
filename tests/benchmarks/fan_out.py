"""From a move to 2,000 API streams, beside the same fan-out from a bare Redis publish."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import quantiles
from time import perf_counter, sleep

from tests.benchmarks import streams
from tests.benchmarks.bench import Row, running_bench, script

STREAMS, RATE, SECONDS, TABLES = 2000, 100, 20, 64


def floor_p99(bench):
    match = bench.api.friendly(preset="standard")["id"]
    bench.api.play(match, *script(1)[:60])
    picture = bench.api.get(f"/matches/{match}")
    published = {f"table{number}": [] for number in range(TABLES)}

    def publish():
        started = perf_counter()
        for seq in range(1, RATE * SECONDS + 1):
            topic = f"table{seq % TABLES}"
            frame = json.dumps(picture | {"seq": seq}, separators=(",", ":"))
            sleep(max(0, started + seq / RATE - perf_counter()))
            published[topic].append((seq, perf_counter()))
            bench.service.redis.connection.publish("floor", f"{topic} data: {frame}\n\n")

    with closing(streams.Audience(bench.floor)) as audience, ThreadPoolExecutor(1) as pool:
        audience.grow(list(published), STREAMS)
        audience.watch(pool.submit(publish).done, 3 * SECONDS)
        warm = {
            topic: sent[streams.WARM_UP_SECONDS * RATE // TABLES :]
            for topic, sent in published.items()
        }
        delays = (delay for each in audience.displays for delay in each.delays(warm[each.match]))
        return quantiles(delays, n=100)[98]


def move_to_display(_):
    with running_bench() as bench:
        ours = streams.measure(bench.server, STREAMS, RATE, SECONDS, TABLES)
        assert ours.moves_a_second > 0.98 * RATE, ours
        yield Row(
            "From a move to its frame, p99, 2,000 API streams",
            "ms",
            ours.p99_ms,
            floor_p99(bench),
            at_most=10,
        )
    yield Row(
        "  streams that end on the right score", "", ours.on_the_right_score, STREAMS, at_least=1
    )
    yield Row("  memory of each, beside its limit", "kB", ours.kilobytes_each, 50, at_most=1)
