"""Playing: the commands of a match."""

import secrets
from collections.abc import Sequence
from typing import get_args

import msgspec

from mus.app import access
from mus.app.call import Call
from mus.app.change import Change, perform, perform_from_memory
from mus.app.corrections import conclude, require_right_to_change
from mus.app.drafting import MatchDraft
from mus.app.finding import FoundMatch
from mus.app.ids import match_scope
from mus.app.matches import answer_with_match
from mus.rules.commands import Command, Move, Rule, name_of
from mus.rules.refusal import Conflict, Forbidden, Refusal
from mus.rules.text import Json

# These may begin a match or change its result, which its tournament must hear of at once.
_NEEDING_LOCK = frozenset({"start", "undo", "rule"})
# msgspec remembers how to build a class, but works a union out anew on every call.
_KINDS: dict[str, type[Command]] = {name_of(kind): kind for kind in get_args(Command)}


def play(call: Call, match_id: str, commands: Sequence[Json]) -> Json:
    """Apply the commands in order, all or nothing."""
    lock = any(command["type"] in _NEEDING_LOCK for command in commands)

    def work(change: Change) -> None:
        draft = MatchDraft(change, match_id, lock=lock)
        _require_part_in(call, draft.found)
        for place, command in enumerate(commands):
            try:
                apply_command(change, draft, command)
            except Refusal as refusal:
                if len(commands) > 1:
                    refusal.params["index"] = place
                raise
        change.urgent |= draft.found.match.outcome is not None

    run = perform if lock else perform_from_memory
    return answer_with_match(call, run(call, match_scope(match_id), work), match_id)


def apply_command(change: Change, draft: MatchDraft, given: Json) -> None:
    before = draft.found
    command = _as_command(change, before, given)
    _require_right_to(change.call, before, command)
    if given.get("seq", before.match.seq) != before.match.seq:
        raise Conflict(
            "moved_on",
            "the match has moved on from {seen} to {seq}",
            seen=given["seq"],
            seq=before.match.seq,
        )
    draft.decide(command)
    if given["type"] in _NEEDING_LOCK and draft.found.match.revision != before.match.revision:
        require_right_to_change(change, before, given)
        conclude(draft, getattr(command, "reason", None), given)


def _as_command(change: Change, found: FoundMatch, given: Json) -> Command:
    supplied = change.texts(given, "reason")
    if given["type"] == "start" and given.get("mode") == "dealt":
        supplied["secret"] = secrets.token_hex(32)
    if (seat := access.seat_of(change.call.grant, found.id)) is not None:
        supplied["seat"] = given.get("seat", seat)
    return msgspec.convert(given | supplied, _KINDS[given["type"]])


def _require_part_in(call: Call, found: FoundMatch) -> None:
    if access.seat_of(call.grant, found.id) is None:
        access.require_scorer(call, found.scope, found.fixture)


def _require_right_to(call: Call, found: FoundMatch, command: Command) -> None:
    if isinstance(command, Rule):
        access.require_organiser(call, found.scope)
    elif not (isinstance(command, Move) and found.match.mode == "dealt"):
        access.require_scorer(call, found.scope, found.fixture)
    elif access.seat_of(call.grant, found.id) != command.seat:
        raise Forbidden("seat_only", "in a dealt match, only a seat's own token may move for it")
