"""The page on which the organiser puts tied pairs in order."""

from functools import partial

from flask import Blueprint, Response, request
from flask_babel import gettext

from mus.app.tournaments import ties
from mus.app.tournaments.requests import TieOrder
from mus.rules.refusal import Refusal
from mus.schemas.loading import load_as
from mus.schemas.tournament import TieOrderSchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.desk.common import ask_first, correction, desk_of, let_settle, organiser
from mus.web.desk.undoing import done

blueprint = Blueprint("ties", __name__)


@page(blueprint, "/t/<t>/desk/ties")
def tie_list(t: str) -> str:
    return desk_of(t).render("desk/ties.html")


@tie_list.action
def decide_tie(t: str) -> str | Response:
    context = organiser(t)
    given = {"stage": fields.whole("stage"), "order": _order(), **correction()}
    body = load_as(TieOrder, TieOrderSchema, given)

    def commit() -> None:
        ties.decide_tie(context, t, body)
        let_settle(context, t)
        done(context, gettext("The tie is decided."))

    preview = partial(ties.preview_tie, context, t, body)
    return ask_first(t, gettext("Decide the tie in this order?"), preview, commit) or see(
        f"/t/{t}/desk"
    )


def _order() -> list[str]:
    """The tied pairs, by the place that each was given."""
    pairs = request.form.getlist("pair")
    by_place = {fields.whole(f"place.{pair}"): pair for pair in pairs}
    places = sorted(place for place in by_place if place is not None)
    if len(places) < len(pairs):
        raise Refusal("not_a_tie", "give each of the tied pairs a different place")
    return [by_place[place] for place in places]
