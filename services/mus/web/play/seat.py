"""One player's view of a match that the service deals."""

from flask import Blueprint, Response, render_template, request

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope
from mus.app.displays import live
from mus.app.matches.queries import readable_match
from mus.app.matches.requests import SeatClaim
from mus.app.matches.review import read_latest_steps
from mus.app.matches.seats import claim_seat, free_seat
from mus.http.responses import event_stream
from mus.rules.refusal import Forbidden
from mus.web.common import keyring
from mus.web.common.fields import as_whole
from mus.web.common.forms import page, see

blueprint = Blueprint("seat", __name__)


@page(blueprint, "/m/<m>/seat")
def seat(m: str) -> str:
    context = _seated(m)
    latest = read_latest_steps(context, m)
    return render_template(
        "play/seat.html",
        match=latest.match,
        steps=latest.steps,
        actor=context.actor,
        own_seats=held_seats(m),
    )


@seat.action
def give_seat_back(m: str) -> Response:
    onward = _where_to_take_a_seat(m)
    if onward is None:
        _seated(m)
    give_back(m)
    return see(onward or "/keys")


@blueprint.get("/m/<m>/seat/stream")
def stream(m: str) -> Response:
    return event_stream(live.follow_match(_seated(m), m, for_page=True))


def held_seats(match_id: str) -> list[int]:
    seats = (roles.seat_of(grant, match_id) for _, grant in keyring.held(match_scope(match_id)))
    return [seat for seat in seats if seat is not None]


def match_of_the_form() -> str:
    """The match that the posted form names: its page may have moved on to the next one."""
    return request.form.get("match", "")


def take(context: RequestContext, match_id: str) -> Response:
    wanted = _seat_of_the_form()
    claim = SeatClaim(request.form.get("entropy", ""), request.form.get("commitment"))
    response = see(f"/m/{match_id}/seat?seat={wanted}")
    if wanted not in held_seats(match_id):
        keyring.require_same_side(match_id, wanted)
        keyring.keep(response, claim_seat(context, match_id, wanted, claim).token)
    return response


def give_back(match_id: str) -> None:
    """Give back the form's seat. A form sent again finds it no longer held, and does nothing."""
    wanted = _seat_of_the_form()
    if wanted in held_seats(match_id):
        free_seat(_context_of(match_id, wanted), match_id, wanted)


def _where_to_take_a_seat(match_id: str) -> str | None:
    """The pair's page or the pad, if this browser holds a link to either."""
    found = readable_match(keyring.context_for(match_scope(match_id)), match_id)
    for _, grant in keyring.held(found.scope):
        if roles.side_of(grant, found.fixture) is not None:
            return f"/t/{found.scope}/pairs/{grant.pair}"
        if roles.scores(grant, found.scope, found.fixture):
            return f"/m/{match_id}/pad"
    return None


def _seat_of_the_form() -> int:
    return as_whole(request.form.get("seat", ""))


def _seated(match_id: str) -> RequestContext:
    """The context of a seat that this browser holds. Partners may share it: `?seat=` chooses."""
    held = held_seats(match_id)
    wanted = request.args.get("seat", held[0] if held else None, type=int)
    if wanted not in held:
        raise Forbidden(
            "no_seat",
            "you do not hold this seat: take one on the table's pad or your pair's page",
        )
    return _context_of(match_id, wanted)


def _context_of(match_id: str, seat: int | None) -> RequestContext:
    return keyring.context_for(
        match_scope(match_id), lambda grant: roles.seat_of(grant, match_id) == seat
    )
