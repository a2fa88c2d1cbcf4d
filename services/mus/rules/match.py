"""The match as a decider: `decide` turns a command into events, `evolve` applies them."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from mus.rules import betting, count, exchange, referee, table
from mus.rules import commands as cmd
from mus.rules.draft import Draft
from mus.rules.events import Event
from mus.rules.evolve import evolve
from mus.rules.refusal import Refusal
from mus.rules.state import Match
from mus.rules.terms import SEATS, SIDES
from mus.rules.turns import Kind, why_not

__all__ = ["decide", "evolve", "fold"]

Handlers = dict[Kind, Callable[[Draft, Any], None]]

_OF_THE_TABLE: Handlers = {
    cmd.Start: table.start,
    cmd.ClaimSeat: table.claim_seat,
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
    cmd.Substitute: referee.substitute,
    cmd.Void: referee.void,
    cmd.Settle: referee.settle,
    cmd.EraseNames: referee.erase_names,
}
_PLACES = {"seat": (*SEATS, cmd.NO_SEAT), "toward": SEATS, "mano": SEATS, "side": (*SIDES, None)}


def decide(state: Match, command: cmd.Command) -> list[Event]:
    _check_places(command)
    kind, draft = type(command), Draft(state)
    if kind in _OF_THE_REFEREE:
        _OF_THE_REFEREE[kind](draft, command)
    elif refusal := why_not(state, kind, getattr(command, "seat", cmd.NO_SEAT)):
        raise refusal
    else:
        _OF_THE_TABLE[kind](draft, command)
    table.deal_if_due(draft)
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
