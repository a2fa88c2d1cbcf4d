"""Bots play one tournament after another, and note each write that the server acknowledges."""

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
from tests.chaos.faults import Stage, possible_faults
from tests.chaos.machine import ShiftedClock, small_disk_under
from tests.support.servers import PATIENCE, RunningServer

HALLS = 2
PAIRS = 4
NAPS = (1, 10, 35)
"""Seconds for which the whole server is frozen: past a request's deadline, and past gunicorn's."""
STAGES = (
    [{"format": "single_elimination", "third_place": True}],
    [{"format": "swiss", "rounds": 2}],
    [{"format": "round_robin", "qualifiers": 2}, {"format": "single_elimination"}],
    [{"format": "double_elimination"}],
    [{"format": "ceros", "lives": 2}],
)


@dataclass
class Evening:
    server: RunningServer
    acknowledged: list = field(default_factory=list)
    tournaments: list = field(default_factory=list)
    played: list = field(default_factory=list)
    timings: dict = field(default_factory=lambda: defaultdict(list))


@contextmanager
def chaos_server(data):
    """A server with a `disk` and a `clock` of its own, which backs up every minute."""
    with small_disk_under(data) as disk:
        clock = ShiftedClock(data.with_name("clock"))
        env = {"MUS_LOG_LEVEL": "warning", "MUS_BACKUP_MINUTES": "1", **clock.environment}
        with RunningServer(data, arguments=["--workers", "2"], env=env) as server:
            server.disk, server.clock = disk, clock
            yield server


def schedule(length, seed):
    """Every kind equally often, in a seeded order."""
    faults = list(islice(cycle(possible_faults()), length))
    Random(seed).shuffle(faults)
    return faults


def play_through(server, faults, seed, halls=HALLS, naps=NAPS):
    """Every tournament is played to its end, so no write is left in doubt."""
    evening, last_orders, chance = Evening(server), Event(), Random(seed)
    note = evening.acknowledged.append
    with (
        ThreadPoolExecutor(halls) as threads,
        Client(server.url, server.admin_token, patience=PATIENCE, on_acknowledged=note) as client,
        closing(Bystander(server, evening.timings)) as bystander,
    ):
        plans = [_plans(seed, hall) for hall in range(halls)]
        hosts = [threads.submit(_host, evening, client, each, last_orders) for each in plans]
        try:
            for fault in faults:
                _await_play(evening, hosts, writes=chance.randint(5, 40))
                fault(Stage(server, bystander, chance, naps))
        finally:
            # A fault that finds no play fails too, but the host's failure is the cause.
            last_orders.set()
            for host in hosts:
                host.result()
    return evening


def _plans(seed, hall):
    rules = {"preset": "standard", "target": 20, "games_to_win": 1}
    for number in count(hall):
        stages = STAGES[number % len(STAGES)]
        own_seed = Random(f"{seed} {hall} {number}").getrandbits(32)
        yield Plan(pairs=PAIRS, stages=stages, rules=rules, tables=2, seed=own_seed, pace=0.005)


def _host(evening, client, plans, last_orders):
    while not last_orders.is_set():
        organiser = Organiser(client, next(plans))
        evening.tournaments.append(organiser.id)
        organiser.run(lambda match: evening.played.append(match["id"]))


def _await_play(evening, hosts, writes):
    """Each fault must strike a server that is at work."""
    evening.server.wait_until_ready()
    wanted = len(evening.acknowledged) + writes

    def has_gone_on():
        for host in hosts:
            if host.done():
                host.result()
        return len(evening.acknowledged) >= wanted

    assert wait_until(has_gone_on, PATIENCE), "the play has stopped"
