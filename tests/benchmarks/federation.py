"""A federation of 5,000 people and 100,000 results, beside one a tenth of that size.

The results are written straight into the tables, as past years' are. Linking them is real.
All count towards one season.
"""

import time
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from statistics import median

import msgspec
import psutil
import urllib3

from mus.analysis.match_analysis import METHOD
from mus.analysis.style import HABITS, StyleCounts
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.association.commands import CountTournament, TakeIn
from mus.association.facts import PlayerFacts, ResultFacts, TournamentFacts
from mus.cli.launcher.processes import wait_until
from mus.store.database import Lock
from tests.benchmarks.bench import Row, medians, running_bench
from tests.benchmarks.footprint import megabytes
from tests.benchmarks.load import line_to
from tests.benchmarks.over_http import results_until_shown
from tests.support.clubs import Club
from tests.tournament.night import LEAGUE

PEOPLE, RESULTS = 5_000, 100_000
PAIRS, ROUNDS = 32, 5
PAGE_ROUNDS, CUP_RESULTS = 45, 20
FIRST_DAY = datetime(2016, 1, 1, tzinfo=UTC)


def federation(_):
    with running_bench(with_floor=False) as large, running_bench(with_floor=False) as small:
        both = [(large, filled(large, PEOPLE, RESULTS))]
        both.append((small, filled(small, PEOPLE // 10, RESULTS // 10)))
        pages = {
            "a person's page": lambda club, n: f"/a/{club.id}/people/{club.id}-p{n * 7}",
            "a page of the list of people": lambda club, n: f"/a/{club.id}/people?cursor={n}",
            "a page of the ratings": lambda club, n: f"/a/{club.id}/ratings?cursor={n * 10}",
            "a page of a season's ranking": lambda club, n: (
                f"/a/{club.id}/seasons/{club.id}-s1?cursor={n * 10}"
            ),
        }
        for name, address in pages.items():
            measures = (page_time(bench, club, address) for bench, club in both)
            times = medians(*measures, rounds=PAGE_ROUNDS)
            yield Row(f"{name}, 100,000 results / a tenth", "ms", *times, at_most=2)
        seconds, cpu, memory = zip(*(Recomputing(*each).cost() for each in both), strict=True)
        yield Row("computing all figures, 100,000 results / a tenth", "s", *seconds, at_most=12)
        yield Row("the worker's CPU for that", "s", *cpu, at_most=12)
        yield Row("the worker's peak PSS", "MB", *memory, at_most=3)
        yield from cup_beside(large, Recomputing(*both[0]))


def filled(bench, people, results):
    """Give an association with so many people and results, once the worker has been through it."""
    club, service, random = Club(bench.api), bench.service, Random(people)
    ids = [f"{club.id}-i{n}" for n in range(results // (PAIRS // 2 * ROUNDS))]
    season = club.post("/seasons", {"name": "All", "points": [10, 6, 3, 1], "best": 8})["id"]

    def take_in(unit):
        writer = AssociationWriter(unit, club.id)
        for number, tournament in enumerate(ids):
            writer.decide(TakeIn(tournament))
            writer.decide(CountTournament(tournament, season))
            entered = random.sample(range(people), 2 * PAIRS)
            _store(service, tournament, FIRST_DAY + timedelta(days=number), entered, random)

    perform(RequestContext(service), club.id, take_in)
    jobs = service.association_jobs
    assert wait_until(lambda: not jobs.waiting("linking") + jobs.waiting("figures"), 600, every=0.5)
    assert len(service.people.spellings(club.id)) == people
    _add_styles(service)
    service.database.run("ANALYZE")
    return club


def _store(service, tournament, moment, entered, random):
    pairs = [f"{tournament}-p{n}" for n in range(PAIRS)]
    players = [
        PlayerFacts(
            f"{tournament}-j{n}", pairs[n // 2], "", f"Ane{who} Goñi{who}", place=n // 2 + 1
        )
        for n, who in enumerate(entered)
    ]
    results = []
    for _ in range(ROUNDS):
        order = random.sample(range(PAIRS), PAIRS)
        for met in zip(order[::2], order[1::2], strict=True):
            number, winner = len(results) + 1, random.randrange(2)
            sides = tuple((players[2 * n].id, players[2 * n + 1].id) for n in met)
            facts = (tuple(pairs[n] for n in met), sides, (2 - winner, 1 + winner), winner)
            results.append(
                ResultFacts(f"{tournament}-m{number}", number, moment, moment.date(), *facts)
            )
    service.facts.put_tournament(TournamentFacts(tournament, "Cup", moment.date(), verified=False))
    service.facts.put_players(tournament, players)
    service.facts.put_results(tournament, results)


def _add_styles(service):
    """Give every result an analysis with its players' counts, as if all had been scribed."""
    counts = StyleCounts(20, (5,) * len(HABITS), (15,) * len(HABITS), 0.1, 20)
    service.database.run(
        "INSERT INTO analyses (match, scope, revision, method, styles)"
        " SELECT id, tournament, 1, %s, (SELECT jsonb_object_agg(player, %s::jsonb)"
        "  FROM unnest(players1 || players2) AS player) FROM results",
        (METHOD, msgspec.json.encode(counts).decode()),
    )


def page_time(bench, club, address):
    """Each call times one page, so that the two sizes take turns closely."""
    numbers, http = count(1), urllib3.PoolManager()

    def measure():
        began = time.perf_counter()
        assert http.request("GET", bench.server.url + address(club, next(numbers))).status == 200
        return 1000 * (time.perf_counter() - began)

    return measure


class Recomputing:
    """Has the server's one worker compute all of an association's figures again."""

    def __init__(self, bench, club):
        self._service, self._association = bench.service, club.id
        self._worker = psutil.Process(bench.server.pid_of("Worker 1"))

    def keep_going(self):
        if not self._has_begun():
            self._service.association_jobs.add(self._association, "figures")
            assert wait_until(lambda: self._has_begun() or self._is_done(), 600, every=0.005)

    def cost(self):
        """Its seconds on the clock and of the worker's CPU, and the worker's peak PSS in MB."""
        self.keep_going()
        began, cpu, peak = time.perf_counter(), self._cpu(), 0
        while not self._is_done():
            peak = max(peak, self._worker.memory_full_info().pss)
            time.sleep(0.02)
        return time.perf_counter() - began, self._cpu() - cpu, peak / 1e6

    def _cpu(self):
        return sum(self._worker.cpu_times()[:2])

    def _has_begun(self):
        held = "SELECT true FROM pg_locks WHERE locktype = 'advisory' AND classid::integer = %s"
        return bool(self._service.database.rows(held, (int(Lock.FIGURES),)))

    def _is_done(self):
        return not self._service.association_jobs.of(self._association, "figures")


def cup_beside(bench, recomputing):
    """The cup is no part of the federation, but is settled by the same worker."""
    busy, peak = [], 0
    with line_to(bench.port) as line:
        cup = results_until_shown(bench.tournament(13, stages=[LEAGUE]), line, 2 * CUP_RESULTS)
        alone = median(next(cup) for _ in range(CUP_RESULTS))
        for _ in range(CUP_RESULTS):
            recomputing.keep_going()
            busy.append(next(cup))
            peak = max(peak, megabytes(bench.server))
            time.sleep(0.1)  # So that the results meet every part of it.
    yield Row("a small cup's result meanwhile, and alone", "ms", median(busy), alone, at_most=2)
    yield Row("peak PSS of the server meanwhile, beside its limit", "MB", peak, 500, at_most=1)
