"""The pad that keeps the score of one match, or of whatever is played at one table."""

from flask import Blueprint, Response, render_template, request
from msgspec import Struct

from mus.app.access import roles
from mus.app.access.tokens import table_token
from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope
from mus.app.displays import live
from mus.app.displays.feeds.tables import matches_at_table, readable_table
from mus.app.matches.queries import ServedMatch, get_match, readable_match
from mus.app.matches.review import ReviewStep, read_latest_steps
from mus.app.matches.standing_taps import StandingTap, read_undoable
from mus.app.tournaments.pairs import get_pair
from mus.app.tournaments.queries import get_tournament
from mus.http.responses import event_stream
from mus.rules.refusal import Conflict, Forbidden
from mus.store.grants import Grant
from mus.tournament.views.pairs import PairView
from mus.web.common import fields
from mus.web.common.forms import page
from mus.web.common.keyring import context_for
from mus.web.common.naming import save_players
from mus.web.play import seat

blueprint = Blueprint("pad", __name__)


class MatchOnPad(Struct, frozen=True):
    match: ServedMatch
    steps: tuple[ReviewStep, ...]
    undoable: list[StandingTap]
    invitation: str | None
    """The table's token, while a dealt match has seats to be taken."""

    own_seats: list[int]
    unnamed: list[PairView] = []
    """The pairs whose players are still to be named, while the match has not started."""


@page(blueprint, "/t/<t>/tables/<int:n>/pad")
def table_pad(t: str, n: int) -> str:
    context = _keeper_of_table(t, n)
    now, last = matches_at_table(context, t, n)
    if last and last == request.args.get("match") and not _has_begun(context, now):
        now = last  # It ended on this pad, which shows it until someone taps to go on.
    return render_template(
        "play/pad.html",
        pad=_on_pad(context, now) if now else None,
        actor=context.actor,
        tournament=get_tournament(context, t),
        table=n,
        follows_table=True,
        stream=f"/t/{t}/tables/{n}/pad/stream",
        last=get_match(context, last) if last and last != now else None,
        gone=_gone_from_table(context, t, n, now),
    )


@blueprint.get("/t/<t>/tables/<int:n>/pad/stream")
def table_stream(t: str, n: int) -> Response:
    return event_stream(live.follow_table(_keeper_of_table(t, n), t, n, for_page=True))


@page(blueprint, "/m/<m>/pad")
def match_pad(m: str) -> str:
    context = _keeper_of_match(m)
    pad = _on_pad(context, m)
    tournament = pad.match.tournament
    return render_template(
        "play/pad.html",
        pad=pad,
        actor=context.actor,
        tournament=tournament and get_tournament(context, tournament),
        table=pad.match.table,
        stream=f"/m/{m}/stream?as={roles.require_token(context).role}",
        follows_table=False,
        last=None,
        gone=None,
    )


@table_pad.action
@match_pad.action
def take_seat(**_: object) -> Response:
    match_id = seat.match_of_the_form()
    return seat.take(_keeper_of_match(match_id), match_id)


@table_pad.action
@match_pad.action
def give_seat_back(**_: object) -> None:
    match_id = seat.match_of_the_form()
    _keeper_of_match(match_id)
    seat.give_back(match_id)


@table_pad.action
@match_pad.action
def name_players(**_: object) -> None:
    match_id = seat.match_of_the_form()
    context, scope = _keeper_of_match(match_id), match_scope(match_id)
    save_players(context, scope, fields.text("pair") or "")


def _keeper_of_table(tournament_id: str, table: int) -> RequestContext:
    def keeps(grant: Grant) -> bool:
        return grant.table == table or roles.organises(grant, tournament_id)

    context = context_for(tournament_id, keeps)
    if not keeps(roles.require_token(context)):
        raise Forbidden("other_table", "this pad needs the link of table {table}", table=table)
    return context


def _keeper_of_match(match_id: str) -> RequestContext:
    scope = match_scope(match_id)
    fixture = readable_match(context_for(scope), match_id).fixture
    context = context_for(scope, lambda grant: roles.scores(grant, scope, fixture))
    if fixture and fixture.status == "void" and not roles.scores(context.grant, scope, fixture):
        roles.require_token(context)
        raise Conflict("match_void", "the match is void")
    roles.require_scorer(context, scope, fixture)
    return context


def _gone_from_table(
    context: RequestContext, tournament_id: str, table: int, now: str | None
) -> ServedMatch | None:
    """The match that this pad was keeping, if the desk has voided it or taken it off the table."""
    fixtures, held = (
        readable_table(context, tournament_id, table).fixtures,
        request.args.get("match"),
    )
    if held is None or held == now or held not in fixtures:
        return None
    fixture = fixtures[held]
    return get_match(context, held) if fixture.live or fixture.status == "void" else None


def _has_begun(context: RequestContext, match_id: str | None) -> bool:
    return match_id is not None and get_match(context, match_id).status != "scheduled"


def _on_pad(context: RequestContext, match_id: str) -> MatchOnPad:
    match, own_seats = get_match(context, match_id), seat.held_seats(match_id)
    if match.mode in ("scribed", "tally"):
        latest = read_latest_steps(context, match_id)
        undoable = read_undoable(context, latest.match)
        return MatchOnPad(latest.match, latest.steps, undoable, None, own_seats)
    invitation = None if all(match.claimed or ()) else table_token(context, match_id)
    return MatchOnPad(match, (), [], invitation, own_seats, _unnamed(context, match))


def _unnamed(context: RequestContext, match: ServedMatch) -> list[PairView]:
    if match.status != "scheduled" or not (match.tournament and match.pairs):
        return []
    pairs = (get_pair(context, match.tournament, pair) for pair in match.pairs)
    return [pair for pair in pairs if not pair.players]
