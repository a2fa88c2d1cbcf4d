"""What every row needs: the real server, the floor beside it, real play, and a way to report."""

import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import asdict

from mus.app.core.service import Service
from mus.cli.bots import scribe_match
from mus.rules.ruleset import resolve
from tests.benchmarks.floor import floor_server
from tests.benchmarks.load import request
from tests.support.api import Api
from tests.support.servers import RunningServer

RULES = {"preset": "standard"}
GROUPS = [
    {"format": "round_robin", "groups": 16, "qualifiers": 2},
    {"format": "single_elimination"},
]
ROUNDS = 3
# The limiter still counts every request; it just never says no.
NO_REFUSALS = {"MUS_TOKEN_RATE": "100000000", "MUS_ADDRESS_RATE": "100000000"}


@dataclass
class Row:
    work: str
    unit: str
    ours: float
    baseline: float
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self):
        ratio = self.ours / self.baseline
        met = ratio >= self.at_least if self.at_least else ratio <= self.at_most
        reach = f">= {self.at_least}" if self.at_least else f"<= {self.at_most}"
        ours, baseline = (
            f"{x:,.0f}" if x >= 100 else f"{x:.2f}" for x in (self.ours, self.baseline)
        )
        return (
            f"{self.work:<58}{ours:>9}{baseline:>9} {self.unit:<5}{ratio:>7.2f}x"
            f"  {reach:<8}{'met' if met else 'SHORT'}"
        )


def medians(*measures, rounds=ROUNDS):
    """The measures take turns, so that a slow spell of the machine falls on them alike."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(values) for values in zip(*taken, strict=True)]


@cache
def script(seed, **rules):
    """A whole scribed match by the bots of `mus simulate`, signals included."""
    return list(scribe_match(asdict(resolve(RULES | rules)), Random(seed)))


def moves(match, commands, token):
    return [request("POST", f"/api/v1/matches/{match}/commands", c, token) for c in commands]


@dataclass
class Bench:
    server: RunningServer
    api: Api
    service: Service
    floor: int | None
    folder: Path

    @property
    def port(self):
        return self.server.port

    def forgo_analyses(self):
        """Drop the worker's backlog, which would slow whatever is measured next."""
        self.service.database.run("DELETE FROM analyses WHERE body IS NULL")

    def tournament(self, pairs, **settings):
        cup = self.api.tournament(0, start=False, **{"rules": RULES, **settings})
        roster = "\n".join(f"Ane Etxeberria{n} y Bo Muñoz{n}" for n in range(pairs))
        self.api.post(f"{cup.path}/pairs/import", roster.encode())
        self.api.post(f"{cup.path}/start")
        return cup


@contextmanager
def running_bench(with_floor=True):
    """The floor's connections are processes of the server's Postgres, and count in its memory."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mus-bench-")))
        server = stack.enter_context(RunningServer(folder / "data", env=NO_REFUSALS))
        settings = replace(server.settings, admin_token=server.admin_token)
        service = stack.enter_context(Service(settings))
        assert service.database.row("SHOW fsync") == ("on",)
        service.database.run("CREATE TABLE floor (id bigserial PRIMARY KEY, body text)")
        api = stack.enter_context(closing(Api(server.url, server.admin_token)))
        floor = stack.enter_context(floor_server(settings)) if with_floor else None
        yield Bench(server, api, service, floor, folder)
