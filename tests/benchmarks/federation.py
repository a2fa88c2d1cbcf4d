"""A federation of 5,000 people and 100,000 results, beside one a tenth of that size.

The results are written straight into the tables, as past years' are. Linking them is real.
"""

import time
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median

import urllib3

from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.projections.figures import compute_figures
from mus.association.commands import TakeIn
from mus.association.facts import PlayerFacts, ResultFacts, TournamentFacts
from mus.cli.launcher.processes import wait_until
from tests.benchmarks.bench import Row, medians, running_bench
from tests.support.clubs import Club

PEOPLE, RESULTS = 5_000, 100_000
PAIRS, ROUNDS = 32, 5
FIRST_DAY = datetime(2016, 1, 1, tzinfo=UTC)


def federation(_):
    with running_bench(with_floor=False) as large, running_bench(with_floor=False) as small:
        both = [(large, filled(large, PEOPLE, RESULTS))]
        both.append((small, filled(small, PEOPLE // 10, RESULTS // 10)))
        pages = {
            "a person's page": lambda club, n: f"/a/{club.id}/people/{club.id}-p{n * 7}",
            "a page of the list of people": lambda club, n: f"/a/{club.id}/people?cursor={n}",
        }
        for name, address in pages.items():
            times = medians(*(page_time(bench, club, address) for bench, club in both))
            yield Row(f"{name}, 100,000 results / a tenth", "ms", *times, at_most=2)
        times = medians(*(computing_time(bench, club) for bench, club in both))
        yield Row("computing all figures, 100,000 results / a tenth", "ms", *times, at_most=12)


def filled(bench, people, results):
    """Give an association with so many people and results, once the worker has been through it."""
    club, service, random = Club(bench.api), bench.service, Random(people)
    ids = [f"{club.id}-i{n}" for n in range(results // (PAIRS // 2 * ROUNDS))]

    def take_in(unit):
        writer = AssociationWriter(unit, club.id)
        for number, tournament in enumerate(ids):
            writer.decide(TakeIn(tournament))
            entered = random.sample(range(people), 2 * PAIRS)
            _store(service, tournament, FIRST_DAY + timedelta(days=number), entered, random)

    perform(RequestContext(service), club.id, take_in)
    jobs = service.association_jobs
    assert wait_until(lambda: not jobs.waiting("linking") + jobs.waiting("figures"), 600, every=0.5)
    assert len(service.people.spellings(club.id)) == people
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


def page_time(bench, club, address):
    def measure():
        taken = []
        with urllib3.PoolManager() as http:
            for number in range(1, 41):
                began = time.perf_counter()
                assert http.request("GET", bench.server.url + address(club, number)).status == 200
                taken.append(time.perf_counter() - began)
        return 1000 * median(taken)

    return measure


def computing_time(bench, club):
    def measure():
        began = time.perf_counter()
        compute_figures(bench.service, club.id)
        return 1000 * (time.perf_counter() - began)

    return measure
