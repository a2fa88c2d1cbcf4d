"""Apply a table's or a seat's commands to a match."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform_optimistically
from mus.app.core.ids import match_scope
from mus.app.core.lookup import FoundMatch
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.queries import ServedMatch, committed_match
from mus.app.matches.requests import CommandRequest
from mus.app.matches.writer import MatchWriter
from mus.rules.commands import NO_SEAT, Command, Move, Rule, Start, Undo
from mus.rules.guards import check_guards
from mus.rules.refusal import Conflict, Forbidden, Refusal


def play(context: RequestContext, match_id: str, requests: Sequence[CommandRequest]) -> ServedMatch:
    """Apply the commands in order, all or nothing."""

    def work(unit: UnitOfWork) -> None:
        writer = MatchWriter(unit, match_id)
        require_part_in(context, writer.found)
        for place, request in enumerate(requests):
            try:
                apply_command(unit, writer, request)
            except Refusal as refusal:
                if len(requests) > 1:
                    refusal.params["index"] = place
                raise

    committed = perform_optimistically(context, match_scope(match_id), work)
    return committed_match(context, committed, match_id)


def apply_command(unit: UnitOfWork, writer: MatchWriter, request: CommandRequest) -> None:
    found = writer.found
    command = _completed(unit, found, request)
    _require_right_to(unit.context, found, command)
    if request.seq not in (None, found.match.seq):
        raise Conflict(
            "moved_on",
            "the match has moved on from {seen} to {seq}",
            seen=request.seq,
            seq=found.match.seq,
        )
    check_guards(found.match, command, request.guards)
    if request.guards.undoes is not None:
        _undo_signals(writer, command)
    writer.decide(command, request)


def _undo_signals(writer: MatchWriter, undo: Command) -> None:
    """Take back the signals noted since the last move, which an undo of that move cannot name."""
    while (step := writer.found.match.last_step) and step.hidden:
        writer.decide(undo)


def _completed(unit: UnitOfWork, found: FoundMatch, request: CommandRequest) -> Command:
    """Add to a command what the server supplies."""
    match command := request.command:
        case Move() if command.seat == NO_SEAT:
            seat = roles.seat_of(unit.context.grant, found.id)
            return command if seat is None else replace(command, seat=seat)
        case Start(mode="dealt"):
            return replace(command, secret=secrets.token_hex(32))
        case Rule() | Undo():
            return replace(command, reason=unit.optional_text(request.reason))
    return command


def require_part_in(context: RequestContext, found: FoundMatch) -> None:
    if roles.seat_of(context.grant, found.id) is None:
        roles.require_scorer(context, found.scope, found.fixture)


def _require_right_to(context: RequestContext, found: FoundMatch, command: Command) -> None:
    if isinstance(command, Rule):
        roles.require_organiser(context, found.scope)
    elif not (isinstance(command, Move) and found.match.mode == "dealt"):
        roles.require_scorer(context, found.scope, found.fixture)
    elif roles.seat_of(context.grant, found.id) != command.seat:
        raise Forbidden("seat_only", "in a dealt match, only a seat's own token may move for it")
