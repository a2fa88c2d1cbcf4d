"""From a tap on a pad to the changed score on 2,000 scoreboards that behave as screen.js does."""

import asyncio
from bisect import bisect_left
from functools import partial
from time import perf_counter

from tests.benchmarks.bench import Row
from tests.benchmarks.hall import TABLES, Hall, at_intervals, p99_ms, served
from tests.benchmarks.pages import found, with_open

DISPLAYS, SECONDS = 2000, 15
RATES = (3, 30)
"""Taps a second: a full hall, and ten times that. No game reaches its 40 stones."""
LIMIT_MS = 250


class Scoreboard:
    def __init__(self, hall, table):
        self.table, self.page = table, hall.screen(f"tables/{table + 1}/board")
        self.stones, self._times = [], []
        self.page.on_show = self._note

    def _note(self):
        self._times.append(perf_counter())
        self.stones.append(int(found(r'class="stones"><b>(\d+)', self.page.html)))

    def shown_at(self, stones):
        return self._times[bisect_left(self.stones, stones)]


async def delays(pads, boards, stones, rate, seconds):
    """Tap at each table in turn. Gives every tap's delay on every board of its table."""
    taps = [[] for _ in pads]

    async def tap(number):
        stones[table := number % TABLES] += 1
        taps[table].append((stones[table], perf_counter()))
        await pads[table].tap()

    await at_intervals(1 / rate, rate * seconds, tap)
    async with asyncio.timeout(60):
        while any(board.stones[-1] != stones[board.table] for board in boards):
            await asyncio.sleep(0.1)
    return [each.shown_at(total) - made for each in boards for total, made in taps[each.table]]


def tap_to_display(_):
    with served() as (server, api):
        hall = Hall(server, api)
        pads = [hall.pad(table) for table in range(1, TABLES + 1)]
        boards = [Scoreboard(hall, number % TABLES) for number in range(DISPLAYS)]
        measure = partial(delays, pads, boards, [0] * TABLES)

        async def work():
            await measure(TABLES // 4, 4)  # Each process's first taps load and compile.
            return [await measure(rate, SECONDS) for rate in RATES]

        runs = asyncio.run(with_open([*pads, *(board.page for board in boards)], work))
    for rate, run in zip(RATES, runs, strict=True):
        work = f"From a tap to 2,000 boards, p99, {rate} taps a second"
        yield Row(work, "ms", p99_ms(run), LIMIT_MS, at_most=1)
