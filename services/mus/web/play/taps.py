"""A tap on a pad or at a seat. Its address names the match, and its key makes it count once."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope
from mus.app.matches.moves import play
from mus.app.matches.queries import ServedMatch, get_match
from mus.app.matches.requests import CommandRequest
from mus.app.matches.results import put_result
from mus.rules.cards import HAND_SIZE
from mus.rules.refusal import Conflict, Forbidden, Malformed, Refusal
from mus.rules.terms import ROUNDS, SEATS
from mus.rules.text import Json
from mus.schemas.commands import CommandSchema
from mus.schemas.loading import load
from mus.web.common.fields import as_whole, whole
from mus.web.common.forms import see
from mus.web.common.keyring import context_for
from mus.web.common.result_form import read_result

blueprint = Blueprint("taps", __name__)

# Others may move meanwhile without making these stale, as long as the deal is the same.
_OUT_OF_TURN = ("signal", "look", "discard", "declare")
_OF_ANY_MOMENT = ("stones", "win_game")
_COMMANDS = msgspec.json.Decoder(
    dict[str, Any] | Annotated[list[dict[str, Any]], msgspec.Meta(min_length=1, max_length=16)]
)


@blueprint.post("/m/<m>/taps")
def tap(m: str) -> ResponseReturnValue:
    context, (first, *rest) = _context_of_the_tap(m), _commands()
    if first.get("type") == "result" and not rest:
        match = put_result(context, m, read_result())
    else:
        match = _play(context, m, [first | _guard(context, m, first), *rest])
    if request.accept_mimetypes.best == "application/json":
        return {"seq": match.seq}
    return see(f"/m/{m}/pad" if match.seat is None else f"/m/{m}/seat?seat={match.seat}")


def _play(context: RequestContext, match_id: str, commands: list[Json]) -> ServedMatch:
    requests = [CommandRequest.of(load(CommandSchema, _filled_in(each))) for each in commands]
    try:
        return play(context, match_id, requests)
    except Conflict as conflict:
        if conflict.code != "moved_on":
            raise
        # The API's sentence speaks of sequence numbers, which no player sees.
        raise Conflict("moved_on", "the match has moved on since this was tapped") from conflict


def _context_of_the_tap(match_id: str) -> RequestContext:
    """The context of the token that made the tap.

    Its key belongs to that token: under another, a tap whose reply was lost would count again.
    """
    grant_id = request.form.get("as")
    context = context_for(match_scope(match_id), lambda grant: grant.id == grant_id)
    if context.actor != grant_id:
        raise Forbidden("link_gone", "this browser no longer holds the link that made this tap")
    return context


def _commands() -> list[Json]:
    """The tap's command, or its list of commands, which count all together or not at all."""
    try:
        told: Json | list[Json] = _COMMANDS.decode(request.form.get("command", ""))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed("no_command", "this tap does not say what to do") from error
    return told if isinstance(told, list) else [told]


def _guard(context: RequestContext, match_id: str, command: Json) -> Json:
    """The `seq` that the command needs, so that a late tap cannot answer an unseen bet."""
    seq, kind = whole("seq"), command.get("type")
    if seq is None or kind in _OF_ANY_MOMENT:
        return {}
    if kind in _OUT_OF_TURN:
        deal = get_match(context, match_id).deal
        if deal and deal.number == whole("deal"):
            return {}
    return {"seq": seq}


def _filled_in(command: Json) -> Json:
    """Fill the nulls in a button's command from the fields of its form."""
    blanks = [key for key in _FIELDS if key in command and command[key] is None]
    return command | {key: _FIELDS[key]() for key in blanks}


def _hands() -> list[list[str] | None]:
    hands = [" ".join(request.form.getlist(f"hand-{seat}")).split() for seat in SEATS]
    if any(len(hand) not in (0, HAND_SIZE) for hand in hands):
        raise Refusal("part_of_a_hand", "give all four cards of a hand, or none if it was missed")
    return [hand or None for hand in hands]


def _paid() -> list[Json]:
    told = (
        {"round": round, "side": whole(f"{round}-side"), "stones": whole(f"{round}-stones")}
        for round in ROUNDS
    )
    return [
        {key: value for key, value in payment.items() if value is not None}
        for payment in told
        if payment["side"] is not None
    ]


def _seats() -> list[str]:
    first, second, third, fourth = (request.form.get(f"player-{seat}", "") for seat in SEATS)
    if "swapped" in request.form:
        second, fourth = fourth, second
    return [first, second, third, fourth]


def _mano() -> int:
    """The seat of the player chosen as mano, after any swap of chairs."""
    chosen = request.form.get("mano")
    return _seats().index(chosen) if chosen in _seats() else 0


_FIELDS: dict[str, Callable[[], object]] = {
    "cards": lambda: request.form.getlist("cards"),
    "hands": _hands,
    "mano": _mano,
    "paid": _paid,
    "seat": lambda: whole("seat"),
    "seats": _seats,
    "seen_by": lambda: [as_whole(seat) for seat in request.form.getlist("seen_by")],
    "stones": lambda: whole("stones"),
}
