"""The event store without HTTP, beside the `eventsourcing` library on the same Postgres."""

from contextlib import closing
from time import perf_counter

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from psycopg.conninfo import conninfo_to_dict

from mus.app.core.context import RequestContext
from mus.app.matches import moves
from mus.app.matches.requests import CommandRequest
from tests.benchmarks.bench import Row, medians, script

EVENTS = 400
STREAMS = 8


class Table(Aggregate):
    """It checks no rule, token or hash, so it does less than a match does."""

    @event("Moved")
    def move(self, command: dict):
        self.last = command


def library(bench, *, cache):
    where = conninfo_to_dict(bench.service.settings.database_url)
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.postgres",
        "POSTGRES_DBNAME": where["dbname"],
        "POSTGRES_HOST": where["host"],
        "POSTGRES_PORT": where.get("port", "5432"),
        "POSTGRES_USER": where["user"],
        "POSTGRES_PASSWORD": where.get("password", ""),
    }
    return closing(
        Application(env=settings | ({"AGGREGATE_CACHE_MAXSIZE": "1000"} if cache else {}))
    )


def event_store(bench):
    service, ours, theirs = bench.service, [], []

    def our_moves():
        made, seconds = 0, 0
        for seed in range(STREAMS):
            match = bench.api.friendly(preset="standard", games_to_win=20)
            ours.append(match["id"])
            started = perf_counter()
            for command in script(seed, games_to_win=20):
                moves.play(
                    RequestContext(service, match["table_token"]),
                    match["id"],
                    [CommandRequest.of(command)],
                )
                made += 1
                if service.matches.known(match["id"]).version >= EVENTS:
                    break
            seconds += perf_counter() - started
        return made / seconds

    def their_moves():
        started = perf_counter()
        for seed in range(STREAMS):
            cached.save(table := Table())
            theirs.append(table.id)
            for command in script(seed, games_to_win=20)[:EVENTS]:
                table = cached.repository.get(table.id)
                table.move(command)
                cached.save(table)
        return STREAMS * EVENTS / (perf_counter() - started)

    def replayed(load, streams):
        started = perf_counter()
        return sum(load(stream).version for stream in streams) / (perf_counter() - started)

    for seed in range(STREAMS):
        script(seed, games_to_win=20)
    with library(bench, cache=True) as cached, library(bench, cache=False) as uncached:
        rates = medians(our_moves, their_moves)
        yield Row("Moves in process, streams of 400 events", "/s", *rates, at_least=3)
        rates = medians(
            lambda: replayed(service.matches.replay, ours),
            lambda: replayed(uncached.repository.get, theirs),
            rounds=7,
        )
        yield Row("Events replayed from Postgres, chain checked", "/s", *rates, at_least=3)
