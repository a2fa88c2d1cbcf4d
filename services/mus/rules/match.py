"""The match as a decider: `decide` turns a command into events, `evolve` applies them."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from msgspec import Struct

from mus.rules import betting, count, exchange, referee, table
from mus.rules import commands as cmd
from mus.rules.draft import Draft
from mus.rules.events import Event, MatchOpened, Player
from mus.rules.evolve import evolve
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.state import Match
from mus.rules.terms import SEATS, SIDES
from mus.rules.turns import Kind, why_not
from mus.rules.versions import version_of

__all__ = ["decide", "evolve", "fold", "match_opened"]

Handlers = dict[Kind, Callable[[Draft, Any], None]]


class Engine(Struct, frozen=True):
    """One version of the rules: a handler for each command.

    When the same commands must give other events, add a version that replaces those handlers.
    A match stays with the version that opened it.
    """

    of_the_table: Handlers
    of_the_referee: Handlers
    after_each: Callable[[Draft], None]


_OF_THE_TABLE: Handlers = {
    cmd.Start: table.start,
    cmd.ClaimSeat: table.claim_seat,
    cmd.GiveSeatBack: table.give_seat_back,
    cmd.ReopenSeat: table.reopen_seat,
    cmd.Deal: table.deal,
    cmd.Mus: exchange.mus,
    cmd.Cut: exchange.cut,
    cmd.Discard: exchange.discard,
    cmd.Declare: betting.declare,
    cmd.Pass: betting.pass_,
    cmd.Bet: betting.bet,
    cmd.Raise: betting.raise_,
    cmd.Ordago: betting.ordago,
    cmd.Accept: betting.accept,
    cmd.Decline: betting.decline,
    cmd.Show: count.show,
    cmd.Signal: table.signal,
    cmd.Look: table.look,
    cmd.Stones: table.tally_stones,
    cmd.WinGame: table.tally_game,
    cmd.Undo: table.undo,
}
_OF_THE_REFEREE: Handlers = {
    cmd.Rule: referee.rule,
    cmd.EnterResult: referee.enter_result,
    cmd.Reopen: referee.reopen,
    cmd.Substitute: referee.substitute,
    cmd.Relieve: referee.relieve,
    cmd.Void: referee.void,
    cmd.Settle: referee.settle,
    cmd.EraseNames: referee.erase_names,
}
ENGINES = {1: Engine(_OF_THE_TABLE, _OF_THE_REFEREE, table.deal_if_due)}

_PLACES = {"seat": (*SEATS, cmd.NO_SEAT), "toward": SEATS, "mano": SEATS, "side": (*SIDES, None)}


def match_opened(
    rules: Ruleset,
    players: tuple[Player, ...],
    tournament: str | None = None,
    pairs: tuple[str, str] | None = None,
) -> MatchOpened:
    """The first event of a new match, which is played under the newest engine."""
    return MatchOpened(rules, players, tournament, pairs, engine=max(ENGINES))


def engine_of(version: int) -> Engine:
    return version_of("the rules engine", ENGINES, version)


def decide(state: Match, command: cmd.Command) -> list[Event]:
    _check_places(command)
    engine, kind, draft = engine_of(state.engine), type(command), Draft(state)
    if kind in engine.of_the_referee:
        engine.of_the_referee[kind](draft, command)
    elif refusal := why_not(state, kind, getattr(command, "seat", cmd.NO_SEAT)):
        raise refusal
    else:
        engine.of_the_table[kind](draft, command)
    engine.after_each(draft)
    return draft.events


def _check_places(command: cmd.Command) -> None:
    for field in command.__struct_fields__:
        if field in _PLACES and (value := getattr(command, field)) not in _PLACES[field]:
            raise Refusal("no_such_place", "{field} cannot be {value}", field=field, value=value)


def fold(events: Iterable[Event], state: Match | None = None) -> Match:
    folded = reduce(evolve, events, state)
    if folded is None:
        raise ValueError("a match has at least one event")
    return folded
