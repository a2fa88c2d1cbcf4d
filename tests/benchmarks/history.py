"""What a long history costs: on the night, and to verify or rebuild."""

import subprocess
from contextlib import suppress
from statistics import median
from time import perf_counter

import psutil

from tests.benchmarks.bench import Row, moves, running_bench, script
from tests.benchmarks.load import line_to, request
from tests.benchmarks.over_http import half_played_groups, results_until_shown
from tests.support.servers import MUS, clean_environment


def play_league(bench, matches):
    """A round robin of 64 pairs, of which so many matches are played through."""
    cup = bench.tournament(64, stages=[{"format": "round_robin"}])
    for number, match in enumerate(cup.matches()[:matches]):
        bench.api.play(match["id"], *script(number % 64))
    cup.read()
    bench.forgo_analyses()
    return cup


def cost_of(*arguments):
    """The seconds and the peak megabytes of a `mus` command."""
    started = perf_counter()
    process = subprocess.Popen(
        [*MUS, *map(str, arguments)], env=clean_environment(), stdout=subprocess.DEVNULL
    )
    # Sampled: the kernel's own peak would start from that of this process, which forked it.
    peak, watched = 0, psutil.Process(process.pid)
    while process.returncode is None:
        peak = max(peak, watched.memory_info().rss)
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.05)
    assert process.returncode == 0, arguments
    return perf_counter() - started, peak / 1e6


def verify_and_rebuild(_):
    costs = []
    for matches in (1000, 100):
        with running_bench() as bench:
            export = bench.folder / "export.jsonl"
            export.write_bytes(
                bench.api.send("GET", f"{play_league(bench, matches).path}/export").data
            )
            commands = {
                "verify": [export],
                "rebuild": ["--no-analyse", "--data", bench.server.data],
            }
            costs.append(
                {
                    name: [
                        *map(median, zip(*(cost_of(name, *rest) for _ in range(3)), strict=True))
                    ]
                    for name, rest in commands.items()
                }
            )
    for name in ("verify", "rebuild"):
        (seconds, memory), (less_time, less_memory) = costs[0][name], costs[1][name]
        yield Row(f"`mus {name}` of 1,000 matches, beside 100", "s", seconds, less_time, at_most=12)
        yield Row("  its peak memory", "MB", memory, less_memory, at_most=1.5)


def add_ballast(bench, cup, events):
    """Copies of a played tournament under other ids, never read: their hashes are wrong."""
    database = bench.service.database
    own = "SELECT id FROM streams WHERE scope = %(cup)s"
    ((stored,),) = database.rows("SELECT count(*) FROM events")
    ((each,),) = database.rows(
        f"SELECT count(*) FROM events WHERE stream IN ({own})", {"cup": cup.id}
    )
    copy = "'t' || left(md5(n::text), 11)"
    copies = "generate_series(%(first)s::int, %(last)s::int) AS n"
    values = {"cup": cup.id, "first": stored, "last": stored + (events - stored) // each}
    for statement in (
        f"INSERT INTO events SELECT {copy} || substr(stream, 13), version, type, schema, at, actor,"
        f" salt, body, hash FROM {copies}, events WHERE stream IN ({own})",
        f"INSERT INTO streams (id, scope, version, checkpoint) SELECT {copy} || substr(id, 13),"
        f" {copy}, version, version FROM {copies}, streams WHERE scope = %(cup)s",
        f"INSERT INTO match_states SELECT {copy} || substr(match, 13), {copy}, body"
        f" FROM {copies}, match_states WHERE scope = %(cup)s",
        f"INSERT INTO documents SELECT {copy}, name, private, body"
        f" FROM {copies}, documents WHERE scope = %(cup)s",
        f"INSERT INTO requests SELECT 'g' || n, md5(stream || '.' || version), md5(body), stream"
        f" FROM {copies}, events WHERE stream IN ({own}) AND version %% 2 = 0",
    ):
        database.run(statement, values)
    database.run("VACUUM ANALYZE")
    database.run("CHECKPOINT")


def the_nights_work(bench, line):
    """Each yields the milliseconds of one more move, result or read."""
    cup = half_played_groups(bench)
    match = bench.api.friendly(preset="standard", games_to_win=20)
    queue = moves(match["id"], script(1, games_to_win=20), match["table_token"])
    read = request("GET", f"/api/v1/matches/{match['id']}")
    return {
        "A move": map(line.milliseconds, queue),
        "A result, until shown": results_until_shown(cup, line, 200),
        "A read of a match": iter(lambda: line.milliseconds(read), None),
    }


def stored_events(_):
    with running_bench() as large, running_bench() as small:
        for bench, events in ((large, 2_000_000), (small, 200_000)):
            add_ballast(bench, play_league(bench, 32), events)
        with line_to(large.port) as to_large, line_to(small.port) as to_small:
            works = the_nights_work(large, to_large), the_nights_work(small, to_small)
            for name in works[0]:
                taken = [[next(work[name]) for work in works] for _ in range(200)]
                times = map(median, zip(*taken, strict=True))
                yield Row(f"{name}: 2,000,000 events, beside 200,000", "ms", *times, at_most=1.2)
