"""What the win chance adds to a move, whose reply works it out once."""

from time import perf_counter

from mus.analysis.chance.match import match_chance
from mus.app.core.context import RequestContext
from mus.app.matches import moves
from mus.app.matches.requests import CommandRequest
from tests.benchmarks.bench import Row, script


def share_of_a_move(bench):
    match, moving, reckoning = bench.api.friendly(preset="standard", games_to_win=20), 0, 0
    commands = script(0, games_to_win=20)[:400]
    for command in commands:
        context = RequestContext(bench.service, match["table_token"])
        started = perf_counter()
        moves.play(context, match["id"], [CommandRequest.of(command)])
        moving += perf_counter() - started
        state = bench.service.matches.known(match["id"]).now.match
        started = perf_counter()
        match_chance(state)
        reckoning += perf_counter() - started
    each = (1e6 * seconds / len(commands) for seconds in (reckoning, moving))
    yield Row("Win chance, beside a move in process", "µs", *each, at_most=0.05)
