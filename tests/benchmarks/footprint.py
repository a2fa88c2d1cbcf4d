"""The memory of a whole evening, and the time to start again afterwards."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from tests.benchmarks.bench import NO_REFUSALS, Row
from tests.support.servers import MUS, RunningServer, clean_environment


def megabytes(server):
    launcher, total = psutil.Process(server.process.pid), 0
    for process in (launcher, *launcher.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def seconds_to_start(server):
    server.stop()
    started = perf_counter()
    server.start().wait_until_ready()
    return perf_counter() - started


def evening(_):
    with (
        tempfile.TemporaryDirectory(prefix="mus-bench-") as folder,
        RunningServer(Path(folder) / "data", env=NO_REFUSALS) as server,
    ):
        options = ["--pairs", "64", "--tables", "16", "--format", "ceros", "--preset", "standard"]
        bots = subprocess.Popen(
            [*MUS, "simulate", "--data", server.data, *options],
            env=clean_environment(**server.env),
            stdout=subprocess.DEVNULL,
        )
        peak = 0
        while bots.returncode is None:
            peak = max(peak, megabytes(server))
            with suppress(subprocess.TimeoutExpired):
                bots.wait(1)
        assert bots.returncode == 0
        yield Row("Peak PSS in a 64-pair evening, beside its limit", "MB", peak, 500, at_most=1)
        seconds = median(seconds_to_start(server) for _ in range(3))
        yield Row("Warm start until ready, beside its limit", "s", seconds, 5, at_most=1)
