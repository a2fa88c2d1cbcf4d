"""A league of 200 pairs: what its pages cost, and what reading it does to others' moves."""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import quantiles

import urllib3

from tests.benchmarks.bench import Row, medians, moves, running_bench, script
from tests.benchmarks.footprint import megabytes
from tests.benchmarks.load import line_to

LEAGUE = [{"format": "round_robin"}]
ROUNDS = 9
READERS = 8
SECONDS_BETWEEN_MOVES = 0.02
LONGEST_READING_SECONDS = 20
PAGES = {
    "Hall slide": "/t/{t}/hall",
    "Now tab": "/t/{t}",
    "Pair's page": "/t/{t}/pairs/{t}-p1",
    "Desk": "/t/{t}/desk",
}
TO_READ = (
    *("/t/{t}", "/t/{t}/hall", "/t/{t}/pairs/{t}-p1", "/t/{t}/matches", "/t/{t}/bracket"),
    *("/t/{t}/standings", "/t/{t}/pairs", "/t/{t}/print/bracket", "/t/{t}/print/standings"),
    *("/t/{t}/results.csv", "/t/{t}/export", "/api/v1/tournaments/{t}/bracket"),
    *("/api/v1/tournaments/{t}/scoreboard.json", "/api/v1/tournaments/{t}/audit"),
    "/t/{t}/results.xlsx",
)


class League:
    def __init__(self, bench, pairs):
        self.bench, self.cup = bench, bench.tournament(pairs, stages=LEAGUE)
        self._numbers, self._http = count(1), urllib3.PoolManager(retries=False, timeout=60)
        signed_in = self._http.request("GET", f"{bench.server.url}/enter/{self.cup.organiser}")
        self._cookie = "; ".join(c.split(";")[0] for c in signed_in.headers.getlist("Set-Cookie"))
        # A worker may take longer over the draw than one fresh read waits.
        assert any(
            bench.api.send("GET", self.cup.path, fresh="true").status == 200 for _ in range(9)
        )

    def addresses(self):
        return [self.bench.server.url + path.format(t=self.cup.id) for path in TO_READ]

    def enter_result(self):
        self.bench.api.result(f"{self.cup.id}-m{next(self._numbers)}")
        self.cup.read()

    def milliseconds(self, path):
        """The time of a page just after a result, so that no copy of it is up to date."""
        self.enter_result()
        address = self.bench.server.url + path.format(t=self.cup.id)
        headers = {"Cookie": self._cookie} if path.endswith("/desk") else {}
        started = time.perf_counter()
        reply = self._http.request("GET", address, headers=headers)
        assert reply.status == 200, reply.status
        return (time.perf_counter() - started) * 1000


def large_league(_):
    with running_bench(with_floor=False) as bench:
        small = League(bench, 64)
        [alone] = medians(lambda: small.milliseconds("/"), rounds=ROUNDS)
        large = League(bench, 200)
        [beside] = medians(lambda: large.milliseconds("/"), rounds=ROUNDS)
        yield Row(
            "The list at /, with 19,900 matches, beside 2,016", "ms", beside, alone, at_most=2
        )
        for name, path in PAGES.items():
            measures = (lambda each=each, p=path: each.milliseconds(p) for each in (large, small))
            times = medians(*measures, rounds=ROUNDS)
            yield Row(f"{name} at 19,900 matches, beside 2,016", "ms", *times, at_most=2)
        # Each API process compiles its templates once, which has nothing to do with size.
        fetch_all(League(bench, 4).addresses())
        yield from moves_beside_readers(bench, large)


def moves_beside_readers(bench, league):
    match = bench.api.friendly(preset="standard", games_to_win=20)
    queue = iter(moves(match["id"], script(1, games_to_win=20), match["table_token"]))
    addresses = league.addresses()
    # Another process reads, so that this one's clock does not wait for it.
    processes = multiprocessing.get_context("spawn")
    ready, go = processes.Event(), processes.Event()
    readers = processes.Process(target=read_together, args=(addresses, ready, go), daemon=True)
    readers.start()
    assert ready.wait(30)
    with line_to(bench.port) as line:

        def move():
            time.sleep(SECONDS_BETWEEN_MOVES)
            return line.milliseconds(next(queue))

        line.milliseconds(*(next(queue) for _ in range(10)))
        idle, busy, peak = [move() for _ in range(300)], [], 0
        go.set()
        deadline = time.monotonic() + LONGEST_READING_SECONDS
        while readers.is_alive() and time.monotonic() < deadline:
            busy += (move() for _ in range(25))
            peak = max(peak, megabytes(bench.server))
    readers.join(600)  # Only a busy machine needs this.
    assert readers.exitcode == 0
    yield Row(
        "The slowest move while it is read, beside idle", "ms", max(busy), max(idle), at_most=3
    )
    p99 = (quantiles(times, n=100, method="inclusive")[-1] for times in (busy, idle))
    yield Row("The same at p99", "ms", *p99, at_most=3)
    yield Row("Peak PSS meanwhile, beside its limit", "MB", peak, 500, at_most=1)


def read_together(addresses, ready, go):
    ready.set()
    go.wait(600)
    fetch_all(addresses)


def fetch_all(addresses):
    """Several anonymous readers each fetch every address."""
    http = urllib3.PoolManager(maxsize=READERS, retries=False, timeout=600)

    def read(_):
        for address in addresses:
            reply = http.request("GET", address, preload_content=False)
            assert reply.status == 200, (address, reply.status)
            assert sum(map(len, reply.stream(2**18))) > 0

    with ThreadPoolExecutor(READERS) as pool:
        list(pool.map(read, range(READERS)))
