"""A full hall, beside its pads alone: a 128-pair ceros on 64 tables, with all its phones."""

import asyncio
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from time import perf_counter

from mus.cli.launcher.limits import allow_many_open_files
from tests.benchmarks.bench import RULES, Row
from tests.benchmarks.footprint import megabytes
from tests.benchmarks.pages import Browser, LivePage, Pad, Screen, found, with_open
from tests.benchmarks.streams import api_cpu_seconds
from tests.support.api import Api
from tests.support.servers import RunningServer

TABLES, PHONES, SPECTATORS = 64, 200, 300
SECONDS, TAPS_A_SECOND, SECONDS_A_RESULT = 28, 3, 4
QUIET_TABLES = 4
"""The last tables are left alone, so their pairs' phones show what the others' play costs."""
TABS = ("", "/standings", "", "/matches", "", "/bracket", "", "/standings", "", "/pairs")


class Hall:
    """A tournament whose first round is being tallied at every table."""

    def __init__(self, server, api, tables=TABLES):
        self.server, self.api = server, api
        cup = self.cup = api.tournament(
            0, start=False, tables=tables, rules=RULES, stages=[{"format": "ceros"}]
        )
        for n in range(2 * tables):
            cup.enter(f"Ane Etxeberria{n}", f"Bo Muñoz{n}")
        api.post(f"{cup.path}/start")
        self.matches = sorted(cup.matches(), key=lambda match: match["table"])
        for match in self.matches:
            api.play(match["id"], {"type": "start", "mode": "tally"})
        cup.read()

    def pad(self, table):
        browser = Browser(self.server.port, self.cup.token("table", table=table))
        return Pad(browser, f"/t/{self.cup.id}/tables/{table}/pad")

    def phone(self, pair):
        browser = Browser(self.server.port, self.cup.token_of(pair))
        return LivePage(browser, f"/t/{self.cup.id}/pairs/{pair}")

    def spectator(self, tab="", language="es"):
        return LivePage(Browser(self.server.port, language=language), f"/t/{self.cup.id}{tab}")

    def screen(self, path):
        return Screen(Browser(self.server.port), f"/t/{self.cup.id}/{path}")


@contextmanager
def served():
    allow_many_open_files()
    with (
        tempfile.TemporaryDirectory(prefix="mus-bench-") as folder,
        RunningServer(Path(folder, "data")) as server,
        closing(Api(server.url, server.admin_token)) as api,
    ):
        yield server, api


async def at_intervals(seconds, count, act):
    """Start each act on time, whether or not the last has ended."""
    started = perf_counter()
    async with asyncio.TaskGroup() as acts:
        for number in range(count):
            await asyncio.sleep(started + number * seconds - perf_counter())
            acts.create_task(act(number))


@dataclass
class Evening:
    cores: float = 0
    megabytes: float = 0
    move_seconds: list[float] = field(default_factory=list)
    taps: list[tuple[str, int, float]] = field(default_factory=list)
    """The match, the stones that the tap brought it to, and when it was made."""
    kbits: dict[LivePage, float] = field(default_factory=dict)


async def play(hall, pads, watchers):
    chance, evening, stones = Random(1), Evening(), [0] * TABLES
    ending = SECONDS // SECONDS_A_RESULT
    playing = range(ending, TABLES - QUIET_TABLES)
    tables = list(islice(cycle(chance.sample(playing, len(playing))), SECONDS * TAPS_A_SECOND))

    async def tap(number):
        # Not on the beat, or taps and frames would keep in step.
        await asyncio.sleep(chance.random() / TAPS_A_SECOND)
        stones[table := tables[number]] += 1
        evening.taps.append((hall.matches[table]["id"], stones[table], perf_counter()))
        evening.move_seconds.append(await pads[table].tap())

    async def result(table):
        await asyncio.to_thread(hall.api.result, hall.matches[table]["id"], games(hall))

    await asyncio.sleep(2)
    before = {page: page.browser.received for page in watchers}
    cpu, started = api_cpu_seconds(hall.server), perf_counter()
    await asyncio.gather(
        at_intervals(1 / TAPS_A_SECOND, len(tables), tap),
        at_intervals(SECONDS_A_RESULT, ending, result),
    )
    seconds = perf_counter() - started
    evening.cores = (api_cpu_seconds(hall.server) - cpu) / seconds
    evening.megabytes = megabytes(hall.server)
    evening.kbits = {p: (p.browser.received - before[p]) / 125 / seconds for p in watchers}
    return evening


def games(hall):
    return [hall.matches[0]["rules"]["games_to_win"], 0]


def evening_in(hall, watchers=(), afterwards=lambda _: asyncio.sleep(0)):
    pads = [hall.pad(table) for table in range(1, TABLES + 1)]

    async def work():
        evening = await play(hall, pads, watchers)
        await afterwards(evening)
        return evening

    return asyncio.run(with_open([*pads, *watchers], work))


class Diary:
    """What one spectator of the front page was shown, and when."""

    def __init__(self, page):
        self._seen = []
        page.on_show = lambda: self._seen.append((perf_counter(), page.html))

    def delay(self, match, stones, made):
        pattern = rf'id="on-{match}".*?class="stones">(\d+)'
        later = ((at, page) for at, page in self._seen if at > made)
        return next((at - made for at, page in later if int(found(pattern, page)) >= stones), None)

    async def catch_up(self, evening):
        async with asyncio.timeout(30):
            while self.delay(*evening.taps[-1]) is None:
                await asyncio.sleep(0.1)


def p99_ms(seconds):
    return 1000 * quantiles(seconds, n=100, method="inclusive")[98]


def full_hall(_):
    with served() as (server, api):
        evening_in(Hall(server, api))  # Or the baseline alone would pay for compiling templates.
        alone = evening_in(Hall(server, api))
        hall = Hall(server, api)
        pairs = [pair for match in hall.matches for pair in match["pairs"]]
        phones = [hall.phone(pair) for pair in islice(cycle(pairs), PHONES)]
        spectators = [
            hall.spectator(TABS[n % len(TABS)], ("es", "eu")[n // len(TABS) % 2])
            for n in range(SPECTATORS)
        ]
        diary = Diary(spectators[0])
        full = evening_in(hall, [*phones, *spectators, hall.screen("hall")], diary.catch_up)
    quiet = phones[len(pairs) - 2 * QUIET_TABLES : len(pairs)]
    for work, kbits, limit in (
        ("A pair's phone while others play", max(map(full.kbits.get, quiet)), 5),
        ("  the mean phone, its own table's play included", mean(map(full.kbits.get, phones)), 5),
        ("A spectator on the busiest page", max(map(full.kbits.get, spectators)), 25),
    ):
        yield Row(work, "kb/s", kbits, limit, at_most=1)
    yield Row("API CPU for the full hall; pads alone", "core", full.cores, alone.cores, at_most=3)
    moves = p99_ms(full.move_seconds), p99_ms(alone.move_seconds)
    yield Row("A move's p99 in the full hall; pads alone", "ms", *moves, at_most=2)
    yield Row("PSS in the full hall, beside its limit", "MB", full.megabytes, 500, at_most=1)
    longest = max(diary.delay(*tap) for tap in full.taps)
    yield Row("The longest that the front page lags a tap", "s", longest, 5, at_most=1)
