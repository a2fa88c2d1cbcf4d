"""Entering a draw from a hat, ball by ball."""

from dataclasses import replace

from flask import Blueprint, Response, flash
from flask_babel import gettext

from mus.app.tournaments import draws, queries, setup
from mus.app.tournaments.draws import DrawRequest, NewHat
from mus.app.tournaments.requests import TournamentChange
from mus.rules.refusal import Refusal
from mus.rules.views.events import plain
from mus.schemas.draws import HandDrawSchema, NewHatSchema
from mus.schemas.loading import load_as
from mus.tournament.formats.rounds import RoundByRound
from mus.tournament.handlers.due import due_draws
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.common import desk_of, let_settle, organiser
from mus.web.desk.undoing import done

blueprint = Blueprint("hat", __name__)


@page(blueprint, "/t/<t>/desk/hat")
def hat(t: str) -> str:
    desk = desk_of(t)
    return desk.render(
        "desk/hat.html",
        due=[] if desk.hat else due_draws(desk.state),
        complete=desk.hat and desk.hat.draw and plain(desk.hat.draw),
        more_follow=_more_draws_follow(desk),
    )


@hat.action
def open_hat(t: str) -> None:
    body = fields.given(stage=fields.whole("stage"), bye=fields.text("bye"))
    draws.open_hat(organiser(t), t, load_as(NewHat, NewHatSchema, body))


@hat.action
def draw_ball(t: str) -> None:
    draws.draw_ball(organiser(t), t, fields.text("pair") or _pair_numbered(desk_of(t)))


@hat.action
def put_ball_back(t: str) -> None:
    draws.put_ball_back(organiser(t), t, fields.text("pair") or "")


@hat.action
def put_hat_away(t: str) -> Response:
    draws.put_hat_away(organiser(t), t)
    flash(gettext("The draw by hand is given up."))
    return see(f"/t/{t}/desk")


@hat.action
def hold_draws(t: str) -> None:
    context = organiser(t)
    setup.amend_tournament(context, t, TournamentChange(auto_advance=False))
    done(context, gettext("From now on, each draw waits for you."))


@hat.action
def confirm_draw(t: str) -> Response:
    context = organiser(t)
    hand = load_as(DrawRequest, HandDrawSchema, fields.json("draw"))
    if fields.ticked("hold"):
        # A second write needs a key of its own, or it would pass for a retry of the first.
        own = replace(context, idempotency_key=f"{context.idempotency_key}+")
        setup.amend_tournament(own, t, TournamentChange(auto_advance=False))
    is_first = queries.get_tournament(context, t).status == "open"
    (draws.start_tournament if is_first else draws.advance_tournament)(context, t, hand)
    let_settle(context, t)
    done(context, gettext("The draw is made. Good game!"))
    return see(f"/t/{t}/desk")


def _pair_numbered(desk: TournamentPage) -> str:
    number = fields.as_whole(fields.text("number") or "")
    for pair in desk.state.listed_pairs:
        if pair.number == number:
            return pair.id
    raise Refusal("pair_not_in_draw", "no pair has the number {n}", n=number)


def _more_draws_follow(desk: TournamentPage) -> bool:
    if desk.hat is None:
        return False
    stage = desk.hat.stage
    return stage < len(desk.state.stages) or isinstance(desk.format(stage), RoundByRound)
