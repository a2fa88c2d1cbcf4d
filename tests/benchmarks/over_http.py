"""Moves, reads and results through the real server, beside the floor."""

import json
from random import Random
from statistics import median
from time import perf_counter

from tests.benchmarks.bench import GROUPS, Row, medians, moves, script
from tests.benchmarks.load import line_to, request, seconds_to_send

TABLES = 64
READERS = 16
BET = {"type": "bet", "seat": 1, "stones": 2}


def move_rate(bench):
    def ours():
        cup = bench.tournament(2 * TABLES, tables=TABLES)
        matches = cup.matches()
        queues = [
            moves(match["id"], script(match["table"]), cup.token("table", table=match["table"]))
            for match in matches
        ]
        seconds = seconds_to_send(bench.port, queues)
        # The clock runs on until the workers have settled every match.
        started = perf_counter()
        cup.read()
        seconds += perf_counter() - started
        assert len(cup.matches(status="settled")) == TABLES
        bench.forgo_analyses()
        return sum(map(len, queues)) / seconds

    def floor():
        queues = [[request("POST", "/insert", BET)] * 120] * TABLES
        return 120 * TABLES / seconds_to_send(bench.floor, queues)

    yield Row("Moves through HTTP, 64 tables", "/s", *medians(ours, floor), at_least=0.5)


def half_played_groups(bench):
    cup, dice = bench.tournament(128, stages=GROUPS), Random(1)
    for match in cup.matches()[:224]:
        bench.api.result(match["id"], None, **outcome(dice))
    cup.read()
    return cup


def outcome(dice):
    games = [[40, dice.randrange(40)], [dice.randrange(40), 40], [40, dice.randrange(40)]]
    return {"stones": games if dice.random() < 0.5 else [game[::-1] for game in games]}


def read_rate(bench):
    cup = half_played_groups(bench)

    def rate(port, path):
        return lambda: (
            300 * READERS / seconds_to_send(port, [[request("GET", path)] * 300] * READERS)
        )

    for name in ("standings", "bracket"):
        path = f"/api/v1{cup.path}/{name}"
        bench.service.redis.connection.set(
            f"floor:{name}", bench.api.send("GET", f"{cup.path}/{name}").data
        )
        rates = medians(rate(bench.port, path), rate(bench.floor, f"/cached/{name}"), rounds=5)
        yield Row(f"Reads of the {name}, 128 pairs in 16 groups", "/s", *rates, at_least=0.8)
    with line_to(bench.port) as line:
        standings, health = (
            request("GET", f"/api/v1{cup.path}/standings"),
            request("GET", "/healthz"),
        )
        times = medians(
            lambda: line.milliseconds(standings), lambda: line.milliseconds(health), rounds=1000
        )
    yield Row("One read of those standings, beside /healthz", "ms", *times, at_most=2)


def results_until_shown(cup, line, count):
    """Milliseconds from sending each result to having standings that count it."""
    dice, standings = Random(2), request("GET", f"/api/v1{cup.path}/standings?fresh=true")
    played = _played(line.send(standings))
    for match in cup.api.get(f"{cup.path}/matches", status="scheduled", limit=count)["items"]:
        result = request(
            "PUT", f"/api/v1/matches/{match['id']}/result", outcome(dice), cup.organiser
        )
        started = perf_counter()
        line.send(result)
        shown = line.send(standings)
        took = perf_counter() - started
        assert _played(shown) == (played := played + 2)
        yield took * 1000


def _played(standings):
    groups = json.loads(standings)["stages"][0]["groups"]
    return sum(row["played"] for group in groups for row in group["rows"])


def result_latency(bench):
    with line_to(bench.port) as line, line_to(bench.floor) as floor:
        results = results_until_shown(half_played_groups(bench), line, 200)
        insert = request("POST", "/insert", BET)
        times = medians(
            lambda: next(results),
            # In a burst, since a lone request would find the floor's process asleep and cold.
            lambda: median(floor.milliseconds(insert) for _ in range(9)),
            rounds=200,
        )
        yield Row("From a result to standings that show it", "ms", *times, at_most=12)

        large, small = (
            results_until_shown(bench.tournament(pairs, stages=[{"format": "swiss"}]), line, 50)
            for pairs in (1024, 102)
        )
        times = medians(lambda: next(large), lambda: next(small), rounds=50)
        yield Row("The same in a Swiss of 1,024 pairs, beside 102", "ms", *times, at_most=12)


def long_match(bench):
    api, commands = bench.api, script(1, games_to_win=20)
    old, new = (api.friendly(preset="standard", games_to_win=20) for _ in range(2))
    place = 0
    while bench.service.matches.current(old["id"]).version < 2500:
        api.play(old["id"], *commands[place : place + 20])
        place += 20
    late = iter(moves(old["id"], commands[place:], old["table_token"]))
    early = iter(moves(new["id"], commands, new["table_token"]))
    with line_to(bench.port) as line:
        times = medians(
            lambda: line.milliseconds(next(late)),
            lambda: line.milliseconds(next(early)),
            rounds=200,
        )
    yield Row("A move at event 2,500, beside one in a new match", "ms", *times, at_most=1.25)
