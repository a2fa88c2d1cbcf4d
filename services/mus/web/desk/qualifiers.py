"""Enter the qualifiers of other tournaments, and act on corrections there."""

import re

from flask import Blueprint, Response, flash, request
from flask_babel import gettext, ngettext

from mus.app.tournaments import queries
from mus.app.tournaments.qualifying import changes, entering
from mus.app.tournaments.qualifying.entering import Qualified
from mus.rules.refusal import Refusal
from mus.schemas.loading import load_as
from mus.schemas.qualifiers import FollowSchema, QualifySchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.qualifiers import held
from mus.web.desk.common import desk_of, let_settle, organiser
from mus.web.desk.entries import warn
from mus.web.desk.undoing import done

blueprint = Blueprint("qualifiers", __name__)

OFFERED = 300
_ADDRESS = re.compile(r"\S*/t/(\w+)\S*")


@page(blueprint, "/t/<t>/desk/qualifiers")
def qualifiers(t: str) -> str:
    desk, sought = desk_of(t), (fields.text("q") or "")[:200]
    wanted = queries.TournamentFilter(OFFERED, status="finished", q=sought)
    finished = queries.list_tournaments(desk.context, wanted)
    return desk.render(
        "desk/qualifiers.html",
        offered=[each for each in finished.items if each.id != t],
        is_cut=bool(finished.next),
        sought=sought,
        waiting=[pair for pair in desk.pairs.values() if not pair.players],
    )


@qualifiers.action
def qualify(t: str) -> Response:
    context = organiser(t)
    body = fields.given(club=fields.text("club"), pair=fields.text("pair")) | {
        "from": _sources(),
        "places": _places(),
    }
    wanted = load_as(entering.QualifyRequest, QualifySchema, body)
    outcome = entering.qualify_pairs(context, t, wanted, held())
    if not (outcome.items or outcome.named or outcome.skipped):
        flash(gettext("No pair qualifies from those places."), "warning")
        return see(f"/t/{t}/desk/qualifiers")
    if outcome.items and not outcome.named:
        done(context, _entered(outcome))
    else:
        flash(_entered(outcome))
    _tell_of_the_rest(outcome)
    return see(f"/t/{t}/desk/pairs")


@qualifiers.action
def follow(t: str) -> Response:
    context, body = organiser(t), {"from": fields.text("from"), "keep": fields.ticked("keep")}
    wanted = load_as(changes.FollowRequest, FollowSchema, body)
    outcome = changes.follow_source(context, t, wanted, held())
    let_settle(context, t)
    flash(gettext("The pairs stay as they are.") if wanted.keep else _entered(outcome))
    _tell_of_the_rest(outcome)
    return see(f"/t/{t}/desk/pairs")


def _sources() -> list[str]:
    ticked = request.form.getlist("listed" if fields.ticked("all") else "from")
    pasted = _ADDRESS.sub(r"\1", fields.text("addresses") or "").split()
    if not (ticked or pasted):
        raise Refusal("no_source", "choose at least one tournament to take pairs from")
    return ticked + pasted


def _places() -> list[int | None]:
    first, last = fields.whole("first_place"), fields.whole("last_place")
    if first and last and first > last:
        raise Refusal("places_reversed", "the last place cannot come before the first")
    return [first, last]


def _entered(outcome: Qualified) -> str:
    count = len(outcome.items) + len(outcome.named)
    return str(ngettext("%(num)s pair is entered.", "%(num)s pairs are entered.", count))


def _tell_of_the_rest(outcome: Qualified) -> None:
    reasons = [each.reason for each in outcome.skipped]
    if count := reasons.count("already_entered"):
        flash(gettext("Entered already: %(count)s.", count=count))
    if count := reasons.count("erased"):
        flash(gettext("Left out, as a player was erased: %(count)s.", count=count), "warning")
    warn(outcome.warnings)
