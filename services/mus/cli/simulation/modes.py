"""The four depths at which a match can be recorded. Each plays one and gives it as it ended."""

from collections.abc import Callable, Iterable
from random import Random

from mus.cli import bots
from mus.cli.client import ClientError
from mus.cli.simulation.table import Table
from mus.rules.terms import SEATS
from mus.rules.text import Json


def _dealt(table: Table) -> Json:
    """Play a dealt match with four bots, each seeing only what its seat's token shows."""
    table.send({"type": "start", "mode": "dealt"})
    tokens = [table.claim(seat) for seat in SEATS]
    match = table.look(tokens[0])
    while match["deal"]:
        seat = table.chance.choice(match["deal"]["to_act"])
        if seat != match["seat"]:
            match = table.look(tokens[seat])
        command = bots.choose(match, table.chance)
        if command is None:
            raise ClientError(f"seat {seat} is to act in {table.match}, but is offered no move")
        match = table.send(command | {"seq": match["seq"]}, tokens[seat])
    return match


def _scribed(table: Table) -> Json:
    # Some scribes see the cards at the deal, and others only at the showdown.
    known = table.chance.random() < 0.5
    return _record(table, bots.scribe_match(table.look()["rules"], table.chance, cards_known=known))


def _tally(table: Table) -> Json:
    return _record(table, bots.tally_match(table.look()["rules"], table.chance))


def _result(table: Table) -> Json:
    return table.enter({"stones": _stones(table.look()["rules"], table.chance)})


def _record(table: Table, commands: Iterable[Json]) -> Json:
    match: Json = {}
    for command in commands:
        match = table.send(command)
    return match


def _stones(rules: Json, chance: Random) -> list[list[int]]:
    """The score of every game of a match between equals."""
    stones, games, vacas = [], [0, 0], [0, 0]
    while max(vacas) < rules["vacas_to_win"]:
        decides = (min(games) + 1, min(vacas) + 1) == (rules["games_to_win"], rules["vacas_to_win"])
        target = (decides and rules.get("deciding_target")) or rules["target"]
        winner, score = chance.randrange(2), [chance.randrange(target)] * 2
        score[winner] = target
        stones.append(score)
        games[winner] += 1
        if games[winner] == rules["games_to_win"]:
            vacas[winner] += 1
            games = [0, 0]
    return stones


PLAYERS: dict[str, Callable[[Table], Json]] = {
    "dealt": _dealt,
    "scribed": _scribed,
    "tally": _tally,
    "result": _result,
}
