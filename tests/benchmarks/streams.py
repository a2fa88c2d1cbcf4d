"""Many open streams while bots' matches are scribed: `python -m tests.benchmarks.streams`.

`measure(server)` gives the figures for any running server that is otherwise idle.
"""

import argparse
import json
import re
import selectors
import socket
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import NamedTuple

import psutil

from mus.cli.bots import scribe_match
from mus.cli.launcher.limits import allow_many_open_files
from tests.support.api import Api
from tests.support.servers import RunningServer

RULES = {"preset": "standard", "games_to_win": 4}
SCRIBES = 8
AT_ONCE = 100
PATIENCE = 60
WARM_UP_SECONDS = 2

_SEQ = re.compile(rb'"seq":(\d+)')


class Figures(NamedTuple):
    streams: int
    on_the_right_score: int
    moves_a_second: float
    frames: int
    kilobytes_each: float
    api_cpu_ms_a_move: float
    median_ms: float
    p99_ms: float
    """From sending a move to a stream's first frame that includes it."""


class Display:
    def __init__(self, port, match):
        self.match = match
        self.socket = socket.create_connection(("127.0.0.1", port))
        request = f"GET /api/v1/matches/{match}/stream HTTP/1.1\r\nHost: localhost\r\n\r\n"
        self.socket.sendall(request.encode())
        self.seen = []
        self.frame = self._unread = b""

    def read(self):
        data, now = self.socket.recv(65536), time.perf_counter()
        assert data, f"a stream of {self.match} ended: {self._unread[:200]}"
        *events, self._unread = (self._unread + data).split(b"\n\n")
        for event in events:
            if frame := event.partition(b"data: ")[2]:
                self.frame = frame
                self.seen.append((int(_SEQ.search(frame)[1]), now))

    def delays(self, moves):
        for seq, sent in moves:
            if shown := next((at for seen, at in self.seen if seen >= seq), None):
                yield (shown - sent) * 1000


class Audience:
    def __init__(self, port):
        self.displays = []
        self._port = port
        self._selector = selectors.DefaultSelector()

    def grow(self, matches, size):
        while len(self.displays) < size:
            for number in range(len(self.displays), size)[:AT_ONCE]:
                self.displays.append(display := Display(self._port, matches[number % len(matches)]))
                self._selector.register(display.socket, selectors.EVENT_READ, display)
            assert self.watch(lambda: all(each.seen for each in self.displays), PATIENCE)

    def watch(self, until, seconds):
        deadline = time.monotonic() + seconds
        while not until() and time.monotonic() < deadline:
            for key, _ in self._selector.select(0.05):
                key.data.read()
        return until()

    def close(self):
        self._selector.close()
        for display in self.displays:
            display.socket.close()


def scribe(api, scripts, turns, moves):
    """`turns` are (when, match). Notes in `moves` each public move's `seq`, and when it left."""
    for when, match in turns:
        time.sleep(max(0, when - time.perf_counter()))
        command, sent = next(scripts[match]), time.perf_counter()
        moves[match].append((api.play(match, command)["seq"], sent))


def play(api, audience, scripts, rate, seconds):
    matches, start = list(scripts), time.perf_counter()
    moves = {match: [] for match in matches}
    turns = [(start + n / rate, matches[n % len(matches)]) for n in range(rate * seconds)]
    with ThreadPoolExecutor(SCRIBES) as pool:
        own = ([turn for turn in turns if turn[1] in matches[n::SCRIBES]] for n in range(SCRIBES))
        scribes = [pool.submit(scribe, api, scripts, some, moves) for some in list(own)]
        audience.watch(lambda: all(each.done() for each in scribes), 20 * seconds)
    for each in scribes:
        each.result()
    return moves, len(turns) / (time.perf_counter() - start)


def script(number):
    """Without signals, which no display is shown."""
    return (c for c in scribe_match(RULES, Random(number)) if c["type"] != "signal")


def api_processes(server):
    return psutil.Process(server.pid_of("API")).children()


def api_kilobytes(server):
    return sum(each.memory_full_info().uss for each in api_processes(server)) / 1000


def api_cpu_seconds(server):
    return sum(sum(each.cpu_times()[:2]) for each in api_processes(server))


def measure(server, streams=2000, rate=100, seconds=20, tables=64):
    allow_many_open_files()
    with closing(Api(server.url, server.admin_token)) as api:
        cup = api.tournament(2 * tables, tables=tables, rules=RULES)
        scripts = {match["id"]: script(n) for n, match in enumerate(cup.matches())}
        for match, commands in scripts.items():
            api.play(match, next(commands))
        with closing(Audience(server.port)) as audience:
            return _with_audience(server, api, audience, scripts, streams, rate, seconds)


def _with_audience(server, api, audience, scripts, streams, rate, seconds):
    before = api_kilobytes(server)
    audience.grow(list(scripts), streams)
    # Each connection to Postgres plans its first few statements, which no later move pays for.
    play(api, audience, scripts, rate, WARM_UP_SECONDS)
    cpu = api_cpu_seconds(server)
    moves, achieved = play(api, audience, scripts, rate, seconds)
    cpu = api_cpu_seconds(server) - cpu
    displays, last = audience.displays, {match: made[-1][0] for match, made in moves.items()}
    audience.watch(lambda: all(each.seen[-1][0] >= last[each.match] for each in displays), 10)
    kilobytes = (api_kilobytes(server) - before) / streams
    truth = {match: api.get(f"/matches/{match}") for match in scripts}
    delays = quantiles((d for each in displays for d in each.delays(moves[each.match])), n=100)
    return Figures(
        streams=streams,
        on_the_right_score=sum(json.loads(each.frame) == truth[each.match] for each in displays),
        moves_a_second=achieved,
        frames=sum(len(each.seen) for each in displays),
        kilobytes_each=kilobytes,
        api_cpu_ms_a_move=1000 * cpu / (rate * seconds),
        median_ms=delays[49],
        p99_ms=delays[98],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("streams", 2000), ("rate", 100), ("seconds", 20), ("tables", 64)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as folder, RunningServer(Path(folder, "data")) as server:
        figures = measure(server, **options)
    for name, value in figures._asdict().items():
        print(f"{name.replace('_', ' '):20}{round(value, 1):>10}")
    return figures.on_the_right_score != figures.streams


if __name__ == "__main__":
    sys.exit(main())
