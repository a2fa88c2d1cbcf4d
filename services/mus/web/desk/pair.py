"""One pair at the desk: amend, substitute, swap, withdraw, reinstate, remove or erase."""

from functools import partial

from flask import Blueprint, Response, request
from flask_babel import gettext

from mus.app.core.idempotency import is_retry
from mus.app.core.lookup import names_in
from mus.app.tournaments import pairs, previews
from mus.app.tournaments.requests import (
    PairChange,
    Reinstatement,
    Replacement,
    Swap,
    Withdrawal,
)
from mus.rules.text import Json
from mus.schemas.loading import load_as
from mus.schemas.tournament import (
    PairChangeSchema,
    ReinstatementSchema,
    ReplacementSchema,
    SwapSchema,
    WithdrawalSchema,
)
from mus.tournament.views.pairs import named_players
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.naming import player_names
from mus.web.desk.common import ask_first, correction, desk_of, let_settle, organiser, show_effect
from mus.web.desk.entries import pair_details, warn
from mus.web.desk.erasing import erase
from mus.web.desk.undoing import done

blueprint = Blueprint("pair", __name__)


@page(blueprint, "/t/<t>/desk/pairs/<p>")
def pair_desk(t: str, p: str) -> str:
    desk = desk_of(t)
    pair = desk.state.pair(p)
    named = pair.name is not None
    everyone = {player.id: player for player in (*pair.known_players, *pair.bench)}
    people = named_players(everyone.values(), names_in(desk.context.service, desk.state))
    begun = any(match.begun for match in desk.state.path(p))
    return desk.render("desk/pair.html", pair=desk.pair(p), named=named, begun=begun, people=people)


@pair_desk.action
def amend(t: str, p: str) -> None:
    body = pair_details() | fields.given(player_names=player_names())
    if "group" in request.form:
        body["group"] = fields.whole("group")
    context = organiser(t)
    changed = pairs.amend_pair(context, t, p, load_as(PairChange, PairChangeSchema, body))
    done(context, gettext("The pair is saved."))
    warn(changed.warnings)


@pair_desk.action
def replace_player(t: str, p: str) -> None:
    body = _with_reason(player=fields.text("player"), name=fields.text("name"))
    context = organiser(t)
    changed = pairs.replace_player(context, t, p, load_as(Replacement, ReplacementSchema, body))
    done(context, gettext("The player is replaced."))
    warn(changed.warnings)


@pair_desk.action
def swap(t: str, p: str) -> None:
    body = _with_reason(pairs=[p, fields.text("other")], stage=fields.whole("stage"))
    context = organiser(t)
    pairs.swap_pairs(context, t, load_as(Swap, SwapSchema, body))
    done(context, gettext("The pairs have changed places."))


@pair_desk.action
def withdraw(t: str, p: str) -> str | None:
    context = organiser(t)
    choices = {name: fields.ticked(name) for name in ("annul", "disqualified")}
    body = load_as(Withdrawal, WithdrawalSchema, choices | correction())

    def commit() -> None:
        pairs.withdraw_pair(context, t, p, body)
        let_settle(context, t)
        done(context, gettext("The pair is withdrawn."))

    title = gettext("Withdraw %(pair)s?", pair=pairs.get_pair(context, t, p).name)
    return ask_first(t, title, partial(previews.preview_withdrawal, context, t, p, body), commit)


@pair_desk.action
def reinstate(t: str, p: str) -> str | None:
    context, choice = organiser(t), {"replay": fields.ticked("replay")}
    body = load_as(Reinstatement, ReinstatementSchema, choice | correction())

    def commit() -> None:
        pairs.reinstate_pair(context, t, p, body)
        let_settle(context, t)
        done(context, gettext("The pair is back."))

    if not body.replay:
        commit()
        return None
    title = gettext("Take %(pair)s back?", pair=pairs.get_pair(context, t, p).name)
    return ask_first(t, title, partial(previews.preview_reinstatement, context, t, p, body), commit)


@pair_desk.action
def remove(t: str, p: str) -> str | Response:
    context, desk = organiser(t), desk_of(t)

    def commit() -> None:
        name = pairs.remove_pair(context, t, p).name
        let_settle(context, t)
        done(context, gettext("Removed: %(pair)s.", pair=name))

    if desk.state.status == "open" or fields.ticked("confirmed") or is_retry(context):
        commit()
        return see(f"/t/{t}/desk/pairs")
    title = gettext("Remove %(pair)s?", pair=pairs.get_pair(context, t, p).name)
    return show_effect(t, title, previews.preview_removal(context, t, p), may_keep=False)


@pair_desk.action
def erase_name(t: str, p: str) -> str | None:
    return erase(t)


def _with_reason(**values: object) -> Json:
    return fields.given(reason=fields.text("reason"), **values)
