"""Bots play tournaments and run errands, and note each write that the server acknowledges."""

import time
import traceback
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from random import Random
from threading import Event

from mus.cli.client import Client
from mus.cli.launcher.processes import wait_until
from mus.cli.simulation.organiser import Organiser
from mus.cli.simulation.plan import Plan
from tests.chaos.bystander import Bystander
from tests.chaos.clerk import BEFORE_THE_NEXT, Clerk, PatientApi
from tests.chaos.desks import admin, association
from tests.chaos.errands import errands
from tests.chaos.faults import FAULTS, Stage, possible_faults
from tests.chaos.machine import ShiftedClock, small_disk_under
from tests.support.api import Api
from tests.support.servers import PATIENCE, RunningServer

HALLS = 2
CLERKS = 2
PAIRS = 4
NAPS = (1, 10, 35)
"""Seconds for which the whole server is frozen: past a request's deadline, and past gunicorn's."""
STAGES = (
    [{"format": "single_elimination", "third_place": True}],
    [{"format": "swiss", "rounds": 2}],
    [{"format": "round_robin", "qualifiers": 2}, {"format": "single_elimination"}],
    [{"format": "double_elimination"}],
    [{"format": "ceros", "lives": 2}],
    [{"format": "tiers", "cycles": 2, "rounds": 1}],
    [
        {"format": "single_elimination", "qualifiers": 2},
        {"format": "round_robin", "carry": True, "from": {"stage": 1, "take": "rest"}},
    ],
)


@dataclass
class Evening:
    server: RunningServer
    peer: Api | None = None
    acknowledged: list = field(default_factory=list)
    tournaments: list = field(default_factory=list)
    played: list = field(default_factory=list)
    deeds: list = field(default_factory=list)
    """The clerks' acknowledged writes; those in `acknowledged` are the halls'."""
    deeds_among_faults: int = 0
    """How many of them came before the last fault was over."""
    mishaps: list = field(default_factory=list)
    """Why errands were given up."""
    faults: dict = field(default_factory=lambda: defaultdict(list))
    """The seconds that each took, until the server was at work again."""
    timings: dict = field(default_factory=lambda: defaultdict(list))

    @property
    def writes(self):
        return len(self.acknowledged) + len(self.deeds)


@contextmanager
def chaos_server(data):
    """A server with a `disk` and a `clock` of its own, which backs up every minute."""
    with small_disk_under(data) as disk:
        clock = ShiftedClock(data.with_name("clock"))
        env = {"MUS_LOG_LEVEL": "warning", "MUS_BACKUP_MINUTES": "1", **clock.environment}
        env["MUS_WEBHOOK_NETWORKS"] = "127.0.0.1/32"  # For publishing on the peer.
        with RunningServer(data, arguments=["--workers", "2"], env=env) as server:
            server.disk, server.clock = disk, clock
            yield server


@contextmanager
def running_peer(data):
    """The API of a second server, which is left in peace."""
    with (
        RunningServer(data, env={"MUS_LOG_LEVEL": "warning", "MUS_BACKUP_MINUTES": "0"}) as server,
        closing(PatientApi(server.url, server.admin_token)) as api,
    ):
        yield api


def schedule(length, seed):
    """One of every kind, then each as often as its share, in a seeded order."""
    deck = [each for turn in range(100) for each in possible_faults() if turn < FAULTS[each]]
    faults = list(islice(cycle(deck), length))
    Random(seed).shuffle(faults)
    return faults


def play_through(server, faults, seed, peer=None, halls=HALLS, naps=NAPS):
    """Every tournament is played to its end, so no write is left in doubt."""
    evening, last_orders, chance = Evening(server, peer), Event(), Random(seed)
    note = evening.acknowledged.append
    with (
        ThreadPoolExecutor(halls + CLERKS) as threads,
        closing(PatientApi(server.url, server.admin_token)) as api,
        Client(server.url, server.admin_token, patience=PATIENCE, on_acknowledged=note) as client,
        closing(Bystander(server, evening.timings)) as bystander,
    ):
        league, numbers = _League(Clerk(api, Random(f"{seed} league"), evening.deeds)), count()
        plans = [_plans(seed, hall) for hall in range(halls)]
        hosts = [threads.submit(_host, evening, client, league, it, last_orders) for it in plans]
        hosts += [
            threads.submit(_run_errands, evening, api, seed, numbers, last_orders)
            for _ in range(CLERKS)
        ]
        try:
            for fault in faults:
                began = time.monotonic()
                _await_play(evening, hosts, writes=chance.randint(4, 12))
                fault(Stage(server, bystander, chance, naps))
                server.wait_until_ready()
                evening.faults[fault.__name__].append(time.monotonic() - began)
            evening.deeds_among_faults = len(evening.deeds)
        finally:
            # A fault that finds no play fails too, but the host's failure is the cause.
            last_orders.set()
            for host in hosts:
                host.result()
    return evening


class _League:
    """An association that holds all the halls' tournaments, so its figures never rest."""

    def __init__(self, clerk):
        self._admin, club = admin(clerk), association(clerk)
        season = club.do("define a season", "POST ./seasons", {"name": "All", "points": [5, 3, 1]})
        self._holding = {"association": club.id, "season": season["id"]}

    def take_in(self, tournament):
        self._admin.do(
            "take a tournament in",
            f"PATCH /tournaments/{tournament}",
            self._holding,
            scope=self._holding["association"],
            besides={"tournament_counted": 1},
            moments=BEFORE_THE_NEXT,
        )


def _plans(seed, hall):
    rules = {"preset": "standard", "target": 20, "games_to_win": 1}
    for number in count(hall):
        stages = STAGES[number % len(STAGES)]
        own_seed = Random(f"{seed} {hall} {number}").getrandbits(32)
        yield Plan(pairs=PAIRS, stages=stages, rules=rules, tables=2, seed=own_seed, pace=0.005)


def _host(evening, client, league, plans, last_orders):
    while not last_orders.is_set():
        organiser = Organiser(client, next(plans))
        evening.tournaments.append(organiser.id)
        league.take_in(organiser.id)
        organiser.run(lambda match: evening.played.append(match["id"]))


def _run_errands(evening, api, seed, numbers, last_orders):
    """Each errand is run at least once. One that fails holds up no other."""
    todo = errands(evening.peer)
    while (number := next(numbers)) < len(todo) or not last_orders.is_set():
        errand = todo[number % len(todo)]
        clerk = Clerk(api, Random(f"{seed} errand {number}"), evening.deeds)
        try:
            errand(clerk)
            clerk.send_again()
        except Exception as error:
            steps = traceback.extract_tb(error.__traceback__)
            lines = [step.lineno for step in steps if step.name == errand.__name__]
            evening.mishaps.append(f"{errand.__name__} {lines}: {error!r}")


def _await_play(evening, hosts, writes):
    """Each fault must strike a server that is at work."""
    wanted = evening.writes + writes

    def has_gone_on():
        for host in hosts:
            if host.done():
                host.result()
        return evening.writes >= wanted

    assert wait_until(has_gone_on, PATIENCE), "the play has stopped"
