"""A tap on a pad or at a seat. Its address names the match, and its key makes it count once."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec import Struct
from msgspec.structs import asdict

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope
from mus.app.matches.queries import readable_match
from mus.app.matches.requests import CommandRequest
from mus.app.matches.results import put_result
from mus.app.matches.standing_taps import MOST_COMMANDS
from mus.app.matches.taps import CountedTap, Seen, apply_tap
from mus.rules.cards import HAND_SIZE
from mus.rules.guards import Guards
from mus.rules.refusal import Conflict, Forbidden, Malformed, Refusal
from mus.rules.terms import ROUNDS, SEATS
from mus.rules.text import Json
from mus.schemas.commands import CommandSchema
from mus.schemas.loading import load
from mus.web.common.fields import as_whole, whole
from mus.web.common.forms import see
from mus.web.common.keyring import context_for
from mus.web.common.result_form import read_result
from mus.web.play.phone_view import phone_view

blueprint = Blueprint("taps", __name__)
blueprint.add_app_template_global(phone_view)

_COMMANDS = msgspec.json.Decoder(
    dict[str, Any]
    | Annotated[list[dict[str, Any]], msgspec.Meta(min_length=1, max_length=MOST_COMMANDS)]
)


class TapReply(Struct, frozen=True):
    """Where a tap left the match. The taps behind it on its phone start from there."""

    seq: int
    game: int | None
    deal: int | None
    undoes: int | None
    seq_before: int | None
    at: str | None


@blueprint.post("/m/<m>/taps")
def tap(m: str) -> ResponseReturnValue:
    maker = _context_of_the_tap(m)
    try:
        counted = _count(maker, m)
    except Forbidden as refusal:
        if refusal.code != "table_only" or roles.require_token(maker).role != "table":
            raise
        counted = _count(_context_at_new_table(maker, m), m)
    match, guards = counted.match, counted.match.guards or Guards()
    if request.accept_mimetypes.best == "application/json":
        place = guards.game, guards.deal, guards.undoes
        return asdict(TapReply(match.seq, *place, counted.seq_before, counted.at))
    return see(f"/m/{m}/pad" if match.seat is None else f"/m/{m}/seat?seat={match.seat}")


def _count(context: RequestContext, match_id: str) -> CountedTap:
    commands = _commands()
    if [command.get("type") for command in commands] == ["result"]:
        return CountedTap(put_result(context, match_id, read_result()))
    requests = [CommandRequest.of(load(CommandSchema, _filled_in(each))) for each in commands]
    return apply_tap(context, match_id, requests, _seen())


def _context_of_the_tap(match_id: str) -> RequestContext:
    """The context of the token that made the tap.

    Its key belongs to that token: under another, a tap whose reply was lost would count again.
    """
    grant_id = request.form.get("as")
    context = context_for(match_scope(match_id), lambda grant: grant.id == grant_id)
    if context.actor != grant_id:
        raise Forbidden("link_gone", "this browser no longer holds the link that made this tap")
    return context


def _context_at_new_table(maker: RequestContext, match_id: str) -> RequestContext:
    """The context that sends a tap whose match has left the table where it was made.

    The right comes from another link in this browser. The key stays the first link's.
    """
    scope, fixture = match_scope(match_id), readable_match(maker, match_id).fixture
    if fixture and fixture.status == "void":
        raise Conflict("match_void", "the match is void")
    context = context_for(scope, lambda grant: roles.scores(grant, scope, fixture))
    if fixture and fixture.table and not roles.scores(context.grant, scope, fixture):
        raise Forbidden(
            "table_only",
            "this match is at table {table}: open that table's link on this phone to send the tap",
            table=fixture.table,
        )
    context.first_sender = maker.actor
    return context


def _commands() -> list[Json]:
    """The tap's command, or its list of commands, which count all together or not at all."""
    try:
        told: Json | list[Json] = _COMMANDS.decode(request.form.get("command", ""))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed("no_command", "this tap does not say what to do") from error
    return told if isinstance(told, list) else [told]


def _seen() -> Seen:
    return Seen(
        game=whole("game"),
        deal=whole("deal"),
        seq=whole("seq"),
        seating=tuple(request.form.get("seating", "").split()),
        undoes=whole("undoes"),
        signal=request.form.get("signal"),
        since=whole("since"),
        known=tuple(as_whole(seq) for seq in request.form.get("known", "").split()),
    )


def _filled_in(command: Json) -> Json:
    """Fill the nulls in a button's command from the fields of its form."""
    blanks = [key for key in _FIELDS if key in command and command[key] is None]
    filled = command | {key: _FIELDS[key]() for key in blanks}
    if "has" in filled and filled["has"] is None:
        filled["has"] = str(filled.get("seat")) in request.form.getlist("holders")
    return filled


def _cards(field: str) -> list[str]:
    return " ".join(request.form.getlist(field)).split()


def _hands() -> list[list[str] | None]:
    hands = [_cards(f"hand-{seat}") for seat in SEATS]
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
    "cards": lambda: _cards("cards"),
    "draws": lambda: _cards("draws"),
    "hands": _hands,
    "mano": _mano,
    "paid": _paid,
    "seat": lambda: whole("seat"),
    "seats": _seats,
    "seen_by": lambda: [as_whole(seat) for seat in request.form.getlist("seen_by")],
    "stones": lambda: whole("stones"),
}
