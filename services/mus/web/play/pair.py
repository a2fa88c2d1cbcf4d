"""A pair's own page: its next match, its path so far, and reporting a result."""

from flask import Blueprint, Response, flash, render_template, request
from flask_babel import gettext as _
from msgspec.structs import asdict

from mus.app.core.context import RequestContext
from mus.app.core.paging import EVERYTHING
from mus.app.matches.queries import get_match
from mus.app.matches.requests import ResultRequest
from mus.app.matches.results import put_result
from mus.app.tournaments.fixtures import FixtureFilter, list_fixtures
from mus.app.tournaments.live_scores import live_scores
from mus.app.tournaments.pairs import get_pair
from mus.app.tournaments.queries import get_tournament, readable_tournament
from mus.rules.refusal import Forbidden
from mus.rules.views.score import PlacedAward
from mus.schemas.commands import ResultSchema
from mus.schemas.loading import load_as
from mus.tournament.views.fixtures import FixtureView
from mus.web.common import fields
from mus.web.common.forms import page
from mus.web.common.keyring import context_for
from mus.web.common.result_form import read_result
from mus.web.common.titles import match_title
from mus.web.play import fate, seat

blueprint = Blueprint("pair", __name__)


class OwnFixture(FixtureView, frozen=True):
    """One of the pair's matches, and which side the pair is in it."""

    title: str
    side: int
    awards: tuple[PlacedAward, ...]


@page(blueprint, "/t/<t>/pairs/<p>")
def pair(t: str, p: str) -> str:
    context = _context_of(t, p)
    tournament, pair = get_tournament(context, t), get_pair(context, t, p)
    fixtures, state = _fixtures(context, t, p), readable_tournament(context, t)
    coming = sorted((f for f in fixtures if f.status in ("scheduled", "playing")), key=_urgency)
    return render_template(
        "play/pair.html",
        tournament=tournament,
        pair=pair,
        own=_is_own(context, p),
        coming=coming,
        played=[f for f in fixtures if f.over],
        match=get_match(context, coming[0].id) if coming else None,
        own_seats=seat.held_seats(coming[0].id) if coming else [],
        state=state,
        rounds_off=fate.own_rounds_off(state, p),
        standing=None if coming else fate.standing_of(context, state, p),
    )


@pair.action
def report(t: str, p: str) -> None:
    _send_report(_own_context(t, p), read_result(contests="contests" in request.form))


@pair.action
def confirm(t: str, p: str) -> None:
    """Agree to the result that the form showed: the other pair may since have changed it."""
    _send_report(_own_context(t, p), load_as(ResultRequest, ResultSchema, fields.json("shown")))


@pair.action
def take_seat(t: str, p: str) -> Response:
    return seat.take(_own_context(t, p), seat.match_of_the_form())


@pair.action
def give_seat_back(t: str, p: str) -> None:
    _own_context(t, p)
    seat.give_back(seat.match_of_the_form())


def _send_report(context: RequestContext, result: ResultRequest) -> None:
    if put_result(context, seat.match_of_the_form(), result).status in ("finished", "settled"):
        flash(_("Both pairs agree: the result is in."))


def _context_of(tournament_id: str, pair_id: str) -> RequestContext:
    return context_for(tournament_id, lambda grant: grant.pair == pair_id)


def _is_own(context: RequestContext, pair_id: str) -> bool:
    return context.grant is not None and context.grant.pair == pair_id


def _own_context(tournament_id: str, pair_id: str) -> RequestContext:
    context = _context_of(tournament_id, pair_id)
    if not _is_own(context, pair_id):
        raise Forbidden("other_pair", "this needs the link on this pair's slip")
    return context


def _fixtures(context: RequestContext, tournament_id: str, pair_id: str) -> list[OwnFixture]:
    fixtures = list_fixtures(
        context, tournament_id, FixtureFilter(EVERYTHING.limit, pair=pair_id)
    ).items
    state = readable_tournament(context, tournament_id)
    live = live_scores(context.service, [each.id for each in fixtures if not each.over])
    return [
        OwnFixture(
            **asdict(each),
            title=match_title(state, each),
            side=each.pairs.index(pair_id),
            awards=live[each.id].awards if each.id in live else (),
        )
        for each in fixtures
    ]


def _urgency(fixture: OwnFixture) -> tuple[int, ...]:
    waits = (fixture.status != "playing", fixture.table is None)
    return (*waits, fixture.stage, fixture.round, fixture.number)
