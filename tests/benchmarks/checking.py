"""What a stranger's upload to the Verify page does to moves and to settling."""

from statistics import median

from urllib3 import encode_multipart_formdata

from mus.cli.launcher.processes import wait_until
from tests.benchmarks.bench import Row, running_bench
from tests.benchmarks.history import play_league, the_nights_work
from tests.benchmarks.load import line_to

CHECKS = 3
SAMPLES_A_CHECK = 30
MATCHES = 100


def play_beside_a_check(_):
    idle, busy = [], []
    with running_bench(with_floor=False) as bench:
        export = bench.api.send("GET", f"{play_league(bench, MATCHES).path}/export").data
        with line_to(bench.port) as line:
            works = the_nights_work(bench, line)

            def samples():
                return [[*map(next, works.values())] for _ in range(SAMPLES_A_CHECK)]

            for _ in range(CHECKS):
                idle += samples()
                busy += during_a_check(bench.api, export, samples)
    for place, name in enumerate(works):
        times = (median(sample[place] for sample in each) for each in (busy, idle))
        yield Row(f"{name} during a check, beside idle", "ms", *times, at_most=1.5)


def during_a_check(api, export, measure):
    body, kind = encode_multipart_formdata([("export", ("cup.jsonl", export))])
    check = api.send("POST", "/verify", body, headers={"Content-Type": kind}).json["id"]

    def status():
        return api.get(f"/verify/{check}")["status"]

    assert wait_until(lambda: status() == "running", 30)
    samples = measure()
    assert status() == "running"
    assert wait_until(lambda: status() == "done", 200, every=0.2)
    return samples
