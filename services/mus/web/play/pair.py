"""A pair's own page: its next match, its path so far, and its word on a result."""

from flask import Blueprint, Response, flash, render_template
from flask_babel import gettext as _

from mus.app.core.context import RequestContext
from mus.app.core.paging import EVERYTHING
from mus.app.matches.queries import get_match
from mus.app.matches.requests import ResultRequest
from mus.app.matches.results import put_result
from mus.app.tournaments.documents import get_standings
from mus.app.tournaments.fixtures import list_fixtures
from mus.app.tournaments.pairs import get_pair
from mus.app.tournaments.queries import get_tournament, readable_tournament
from mus.rules.refusal import Forbidden
from mus.rules.text import Json
from mus.rules.views.events import plain
from mus.schemas.commands import ResultSchema
from mus.schemas.loading import load_as
from mus.web.common import fields
from mus.web.common.forms import page
from mus.web.common.keyring import context_for
from mus.web.common.titles import match_title
from mus.web.play import seat
from mus.web.play.results import typed_result

blueprint = Blueprint("pair", __name__)


@page(blueprint, "/t/<t>/pairs/<p>")
def pair(t: str, p: str) -> str:
    context = _call_of(t, p)
    tournament, pair = get_tournament(context, t), get_pair(context, t, p)
    fixtures = _fixtures(context, t, p)
    coming = sorted((f for f in fixtures if f["status"] in ("scheduled", "playing")), key=_urgency)
    return render_template(
        "play/pair.html",
        tournament=tournament,
        pair=pair,
        own=_is_own(context, p),
        coming=coming,
        played=[f for f in fixtures if f["status"] in ("finished", "settled")],
        match=get_match(context, coming[0]["id"]) if coming else None,
        own_seats=seat.held_seats(coming[0]["id"]) if coming else [],
        place=_final_place(context, t, p) if tournament.status == "finished" else None,
    )


@pair.action
def report(t: str, p: str) -> None:
    _give_word(_own_call(t, p), typed_result())


@pair.action
def confirm(t: str, p: str) -> None:
    """The form repeats the result that it showed, which the other pair may since have changed."""
    _give_word(_own_call(t, p), load_as(ResultRequest, ResultSchema, fields.json("shown")))


@pair.action
def take_seat(t: str, p: str) -> Response:
    return seat.take(_own_call(t, p), seat.match_of_the_form())


def _give_word(context: RequestContext, result: ResultRequest) -> None:
    if put_result(context, seat.match_of_the_form(), result).status in ("finished", "settled"):
        flash(_("Both pairs agree: the result is in."))


def _call_of(tournament_id: str, pair_id: str) -> RequestContext:
    return context_for(tournament_id, lambda grant: grant.pair == pair_id)


def _is_own(context: RequestContext, pair_id: str) -> bool:
    return context.grant is not None and context.grant.pair == pair_id


def _own_call(tournament_id: str, pair_id: str) -> RequestContext:
    context = _call_of(tournament_id, pair_id)
    if not _is_own(context, pair_id):
        raise Forbidden("other_pair", "this needs the link on this pair's slip")
    return context


def _fixtures(context: RequestContext, tournament_id: str, pair_id: str) -> list[Json]:
    fixtures = list_fixtures(context, tournament_id, EVERYTHING, pair=pair_id).items
    state = readable_tournament(context, tournament_id)
    return [
        plain(fixture)
        | {"title": match_title(state, fixture), "side": fixture.pairs.index(pair_id)}
        for fixture in fixtures
    ]


def _urgency(fixture: Json) -> tuple[object, ...]:
    waits = (fixture["status"] != "playing", fixture["table"] is None)
    return (*waits, fixture["stage"], fixture["round"], fixture["number"])


def _final_place(context: RequestContext, tournament_id: str, pair_id: str) -> int | None:
    final = get_standings(context, tournament_id).final
    return next((row.rank for row in final if row.pair == pair_id), None)
