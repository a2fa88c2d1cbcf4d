"""Playing: the commands of a match."""

import secrets
from collections.abc import Sequence
from typing import get_args

import msgspec

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform, perform_from_memory
from mus.app.core.ids import match_scope
from mus.app.core.lookup import FoundMatch
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.core.writers import MatchWriter
from mus.app.matches.corrections import conclude, require_right_to_change
from mus.app.matches.queries import committed_match
from mus.rules.commands import Command, Move, Rule, name_of
from mus.rules.refusal import Conflict, Forbidden, Refusal
from mus.rules.text import Json

# These may begin a match or change its result, which its tournament must hear of at once.
_NEEDING_LOCK = frozenset({"start", "undo", "rule"})
# msgspec remembers how to build a class, but works a union out anew on every call.
_KINDS: dict[str, type[Command]] = {name_of(kind): kind for kind in get_args(Command)}


def play(context: RequestContext, match_id: str, commands: Sequence[Json]) -> Json:
    """Apply the commands in order, all or nothing."""
    lock = any(command["type"] in _NEEDING_LOCK for command in commands)

    def work(unit: UnitOfWork) -> None:
        writer = MatchWriter(unit, match_id, lock=lock)
        _require_part_in(context, writer.found)
        for place, command in enumerate(commands):
            try:
                apply_command(unit, writer, command)
            except Refusal as refusal:
                if len(commands) > 1:
                    refusal.params["index"] = place
                raise
        unit.urgent |= writer.found.match.outcome is not None

    run = perform if lock else perform_from_memory
    return committed_match(context, run(context, match_scope(match_id), work), match_id)


def apply_command(unit: UnitOfWork, writer: MatchWriter, given: Json) -> None:
    before = writer.found
    command = _as_command(unit, before, given)
    _require_right_to(unit.context, before, command)
    if given.get("seq", before.match.seq) != before.match.seq:
        raise Conflict(
            "moved_on",
            "the match has moved on from {seen} to {seq}",
            seen=given["seq"],
            seq=before.match.seq,
        )
    writer.decide(command)
    if given["type"] in _NEEDING_LOCK and writer.found.match.revision != before.match.revision:
        require_right_to_change(unit, before, given)
        conclude(writer, getattr(command, "reason", None), given)


def _as_command(unit: UnitOfWork, found: FoundMatch, given: Json) -> Command:
    supplied = unit.texts(given, "reason")
    if given["type"] == "start" and given.get("mode") == "dealt":
        supplied["secret"] = secrets.token_hex(32)
    if (seat := roles.seat_of(unit.context.grant, found.id)) is not None:
        supplied["seat"] = given.get("seat", seat)
    return msgspec.convert(given | supplied, _KINDS[given["type"]])


def _require_part_in(context: RequestContext, found: FoundMatch) -> None:
    if roles.seat_of(context.grant, found.id) is None:
        roles.require_scorer(context, found.scope, found.fixture)


def _require_right_to(context: RequestContext, found: FoundMatch, command: Command) -> None:
    if isinstance(command, Rule):
        roles.require_organiser(context, found.scope)
    elif not (isinstance(command, Move) and found.match.mode == "dealt"):
        roles.require_scorer(context, found.scope, found.fixture)
    elif roles.seat_of(context.grant, found.id) != command.seat:
        raise Forbidden("seat_only", "in a dealt match, only a seat's own token may move for it")
