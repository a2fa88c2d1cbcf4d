"""Choosing the format and making the draw; the stages in detail; the settings."""

from dataclasses import replace

import msgspec
from flask import Blueprint, Response, request
from flask_babel import gettext
from msgspec import Struct

from mus.app.core.context import RequestContext
from mus.app.tournaments import draws, queries, setup
from mus.app.tournaments.requests import (
    PlanQuery,
    TournamentChange,
)
from mus.rules.refusal import Refusal
from mus.rules.text import Json
from mus.schemas.loading import load_as
from mus.schemas.tournament import TournamentChangeSchema
from mus.tournament.limits import MAX_TABLES
from mus.tournament.plan import check_start
from mus.tournament.stage import Stage
from mus.tournament.state import Tournament
from mus.tournament.views.overview import TournamentView
from mus.tournament.views.plan import PlanView, plan_view
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.called_number import draw_by_lot
from mus.web.desk.common import desk_of, let_settle, organiser
from mus.web.desk.recipes import Recipe, recipes
from mus.web.desk.rules_form import as_options, read_rules
from mus.web.desk.stages_form import read_stages
from mus.web.desk.undoing import done

blueprint = Blueprint("planning", __name__)


class FormatChoice(Struct, frozen=True):
    recipe: Recipe
    value: str
    """Its stages as JSON, which the form sends back."""

    plan: PlanView
    problem: Refusal | None
    """Why it cannot start with the pairs that are entered."""

    chosen: bool


@page(blueprint, "/t/<t>/desk/format")
def choose_format(t: str) -> str | Response:
    desk = desk_of(t)
    if desk.state.status != "open":
        return see(f"/t/{t}/desk/stages")
    return desk.render("desk/format.html", choices=_choices(desk))


@choose_format.action
def draw(t: str) -> Response:
    context = organiser(t)
    lot = draw_by_lot()
    body = {"stages": fields.json("stages"), "tables": fields.whole("tables") or 0}
    _amend(context, t, body | {"draw": fields.text("draw")})
    if fields.ticked("adjust"):
        return see(f"/t/{t}/desk/stages")
    if fields.ticked("by_hand"):
        return see(f"/t/{t}/desk/hat")
    # A second write needs a key of its own, or it would pass for a retry of the first.
    context = replace(context, idempotency_key=f"{context.idempotency_key}+")
    draws.start_tournament(context, t, lot)
    let_settle(context, t)
    done(context, gettext("The draw is made. Good game!"))
    return see(f"/t/{t}/desk")


@page(blueprint, "/t/<t>/desk/stages")
def stages(t: str) -> str:
    desk = desk_of(t)
    plan = setup.plan_tournament(desk.context, t, PlanQuery(pairs=max(desk.state.field_size, 2)))
    return desk.render("desk/stages.html", plan=plan, blank=Stage(""))


@stages.action
def save_stages(t: str) -> Response | None:
    context = organiser(t)
    changed = _amend(context, t, {"stages": read_stages(queries.get_tournament(context, t))})
    done(context, gettext("The stages are saved."))
    return (
        see(f"/t/{t}/desk/format") if changed.status == "open" and fields.ticked("done") else None
    )


@page(blueprint, "/t/<t>/desk/settings")
def settings(t: str) -> str:
    desk = desk_of(t)
    return desk.render("desk/settings.html", options=as_options(desk.state.rules))


@settings.action
def save_settings(t: str) -> None:
    body = fields.given(
        name=fields.text("name"),
        tables=fields.whole("tables"),
        rules=read_rules() or None,
        private=fields.ticked("private"),
        auto_advance=fields.ticked("auto_advance"),
        reporting="either" if fields.ticked("reporting") else "both",
    )
    context = organiser(t)
    _amend(context, t, body)
    done(context, gettext("The settings are saved."))


@settings.action
def archive(t: str) -> None:
    context = organiser(t)
    if _amend(context, t, {"archived": fields.ticked("archived")}).archived:
        done(context, gettext("The tournament is off the front page."))
    else:
        done(context, gettext("The tournament is on the front page again."))


def _amend(context: RequestContext, tournament_id: str, body: Json) -> TournamentView:
    return setup.amend_tournament(
        context, tournament_id, load_as(TournamentChange, TournamentChangeSchema, body)
    )


def _choices(desk: TournamentPage) -> list[FormatChoice]:
    """The recipes, led by the stages as they stand if those are none of them."""
    current, offered = desk.stages, recipes(desk.state.pair_count)
    if all(recipe.stages != current for recipe in offered):
        titles = (desk.stage_title(number) for number in range(1, len(current) + 1))
        offered.insert(0, Recipe(gettext("Your own plan"), " → ".join(titles), current))
    return [_choice(desk, recipe) for recipe in offered]


def _tables_in_mind(tournament: Tournament) -> int:
    """The tables to estimate with: as typed so far, else as set, else one for every two pairs."""
    typed = request.args.get("tables", -1, type=int)
    return typed if 0 <= typed <= MAX_TABLES else tournament.tables or tournament.pair_count // 2


def _choice(desk: TournamentPage, recipe: Recipe) -> FormatChoice:
    pairs, problem = max(desk.state.pair_count, 2), None
    try:
        check_start(recipe.stages, pairs)
    except Refusal as refusal:
        problem = refusal
    return FormatChoice(
        recipe=recipe,
        value=msgspec.json.encode(recipe.stages).decode(),
        plan=plan_view(recipe.stages, pairs, desk.state.rules, _tables_in_mind(desk.state)),
        problem=problem,
        chosen=recipe.stages == desk.stages,
    )
