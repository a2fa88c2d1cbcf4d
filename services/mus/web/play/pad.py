"""The pad that keeps the score of one match, or of whatever is played at one table."""

from flask import Blueprint, Response, render_template

from mus.app import access, live
from mus.app.call import Call
from mus.app.chapters import read_latest_steps
from mus.app.ids import match_scope
from mus.app.matches import get_match, readable_match
from mus.app.tableside import matches_at_table, table_token
from mus.app.tournaments import get_tournament
from mus.rules.refusal import Forbidden
from mus.rules.text import Json
from mus.store.grants import Grant
from mus.web.forms import page
from mus.web.keyring import call_for
from mus.web.play import seat

blueprint = Blueprint("pad", __name__)


@page(blueprint, "/t/<t>/tables/<int:n>/pad")
def table_pad(t: str, n: int) -> str:
    call = _keeper_of_table(t, n)
    now, last = matches_at_table(call, t, n)
    return render_template(
        "play/pad.html",
        tournament=get_tournament(call, t),
        table=n,
        follows_table=True,
        stream=f"/t/{t}/tables/{n}/pad/stream",
        last=get_match(call, last) if last and last != now else None,
        **(_of_match(call, now) if now else {"match": None}),
    )


@blueprint.get("/t/<t>/tables/<int:n>/pad/stream")
def table_stream(t: str, n: int) -> Response:
    frames = live.follow_table(_keeper_of_table(t, n), t, n)
    return Response(frames, mimetype="text/event-stream", headers=live.STREAM_HEADERS)


@page(blueprint, "/m/<m>/pad")
def match_pad(m: str) -> str:
    call = _keeper_of_match(m)
    shown = _of_match(call, m)
    tournament = shown["match"]["tournament"]
    return render_template(
        "play/pad.html",
        tournament=tournament and get_tournament(call, tournament),
        table=shown["match"]["table"],
        stream=f"/m/{m}/stream?as={access.require_token(call).role}",
        follows_table=False,
        last=None,
        **shown,
    )


@table_pad.action
@match_pad.action
def take_seat(**_: object) -> Response:
    match_id = seat.match_of_the_form()
    return seat.take(_keeper_of_match(match_id), match_id)


def _keeper_of_table(tournament_id: str, table: int) -> Call:
    def keeps(grant: Grant) -> bool:
        return grant.table == table or access.organises(grant, tournament_id)

    call = call_for(tournament_id, keeps)
    if not keeps(access.require_token(call)):
        raise Forbidden("other_table", "this pad needs the link of table {table}", table=table)
    return call


def _keeper_of_match(match_id: str) -> Call:
    scope = match_scope(match_id)
    fixture = readable_match(call_for(scope), match_id).fixture
    call = call_for(scope, lambda grant: access.scores(grant, scope, fixture))
    access.require_scorer(call, scope, fixture)
    return call


def _of_match(call: Call, match_id: str) -> Json:
    shown: Json = {"match": get_match(call, match_id), "steps": [], "invitation": None}
    if shown["match"]["mode"] in ("scribed", "tally"):
        shown |= read_latest_steps(call, match_id)
    elif not all(shown["match"].get("claimed", ())):
        shown["invitation"] = table_token(call, match_id)
    return shown | {"actor": call.actor, "own_seats": seat.held_seats(match_id)}
