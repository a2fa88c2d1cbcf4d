"""A pair's own page: its next match, its path so far, and its word on a result."""

import msgspec
from flask import Blueprint, Response, flash, render_template
from flask_babel import gettext as _

from mus.app.call import Call
from mus.app.documents import get_document
from mus.app.fixtures import list_fixtures
from mus.app.matches import get_match
from mus.app.paging import EVERYTHING
from mus.app.pairs import get_pair
from mus.app.results import put_result
from mus.app.tournaments import get_tournament, readable_tournament
from mus.rules.refusal import Forbidden
from mus.rules.text import Json
from mus.schemas.commands import ResultSchema
from mus.schemas.loading import load
from mus.web import fields
from mus.web.forms import page
from mus.web.keyring import call_for
from mus.web.play import seat
from mus.web.play.results import typed_result
from mus.web.titles import match_title

blueprint = Blueprint("pair", __name__)


@page(blueprint, "/t/<t>/pairs/<p>")
def pair(t: str, p: str) -> str:
    call = _call_of(t, p)
    tournament, pair = get_tournament(call, t), get_pair(call, t, p)
    fixtures = _fixtures(call, t, p)
    coming = sorted((f for f in fixtures if f["status"] in ("scheduled", "playing")), key=_urgency)
    return render_template(
        "play/pair.html",
        tournament=tournament,
        pair=pair,
        own=_is_own(call, p),
        coming=coming,
        played=[f for f in fixtures if f["status"] in ("finished", "settled")],
        match=get_match(call, coming[0]["id"]) if coming else None,
        own_seats=seat.held_seats(coming[0]["id"]) if coming else [],
        place=_final_place(call, t, p) if tournament["status"] == "finished" else None,
    )


@pair.action
def report(t: str, p: str) -> None:
    _give_word(_own_call(t, p), typed_result())


@pair.action
def confirm(t: str, p: str) -> None:
    """The form repeats the result that it showed, which the other pair may since have changed."""
    _give_word(_own_call(t, p), load(ResultSchema, fields.json("shown")))


@pair.action
def take_seat(t: str, p: str) -> Response:
    return seat.take(_own_call(t, p), seat.match_of_the_form())


def _give_word(call: Call, result: Json) -> None:
    if put_result(call, seat.match_of_the_form(), result)["status"] in ("finished", "settled"):
        flash(_("Both pairs agree: the result is in."))


def _call_of(tournament_id: str, pair_id: str) -> Call:
    return call_for(tournament_id, lambda grant: grant.pair == pair_id)


def _is_own(call: Call, pair_id: str) -> bool:
    return call.grant is not None and call.grant.pair == pair_id


def _own_call(tournament_id: str, pair_id: str) -> Call:
    call = _call_of(tournament_id, pair_id)
    if not _is_own(call, pair_id):
        raise Forbidden("other_pair", "this needs the link on this pair's slip")
    return call


def _fixtures(call: Call, tournament_id: str, pair_id: str) -> list[Json]:
    fixtures = list_fixtures(call, tournament_id, EVERYTHING, pair=pair_id)["items"]
    state = readable_tournament(call, tournament_id)
    return [
        fixture | {"title": match_title(state, fixture), "side": fixture["pairs"].index(pair_id)}
        for fixture in fixtures
    ]


def _urgency(fixture: Json) -> tuple[object, ...]:
    waits = (fixture["status"] != "playing", fixture["table"] is None)
    return (*waits, fixture["stage"], fixture["round"], fixture["number"])


def _final_place(call: Call, tournament_id: str, pair_id: str) -> int | None:
    final = msgspec.json.decode(get_document(call, tournament_id, "standings"))["final"]
    return next((int(row["rank"]) for row in final or () if row["pair"] == pair_id), None)
