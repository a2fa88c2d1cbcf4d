"""One pair at the desk: amend, substitute, swap, withdraw, reinstate or erase."""

from functools import partial

from flask import Blueprint, flash
from flask_babel import gettext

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
    ReasonSchema,
    ReplacementSchema,
    SwapSchema,
    WithdrawalSchema,
)
from mus.web.common import fields
from mus.web.common.forms import page
from mus.web.desk.common import ask_first, correction, desk_of, let_settle, organiser
from mus.web.desk.entries import pair_details, player_names
from mus.web.desk.erasing import erase

blueprint = Blueprint("pair", __name__)


@page(blueprint, "/t/<t>/desk/pairs/<p>")
def pair_desk(t: str, p: str) -> str:
    desk = desk_of(t)
    named = desk.state.pair(p).name is not None
    return desk.render("desk/pair.html", pair=desk.pairs[p], named=named)


@pair_desk.action
def amend(t: str, p: str) -> None:
    body = pair_details() | {"player_names": player_names()}
    pairs.amend_pair(organiser(t), t, p, load_as(PairChange, PairChangeSchema, body))
    flash(gettext("The pair is saved."))


@pair_desk.action
def replace_player(t: str, p: str) -> None:
    body = _with_reason(player=fields.text("player"), name=fields.text("name"))
    pairs.replace_player(organiser(t), t, p, load_as(Replacement, ReplacementSchema, body))
    flash(gettext("The player is replaced."))


@pair_desk.action
def swap(t: str, p: str) -> None:
    body = _with_reason(pairs=[p, fields.text("other")], stage=fields.whole("stage"))
    pairs.swap_pairs(organiser(t), t, load_as(Swap, SwapSchema, body))
    flash(gettext("The pairs have changed places."))


@pair_desk.action
def withdraw(t: str, p: str) -> str | None:
    context = organiser(t)
    choices = {name: fields.ticked(name) for name in ("annul", "disqualified")}
    body = load_as(Withdrawal, WithdrawalSchema, choices | correction())

    def commit() -> None:
        pairs.withdraw_pair(context, t, p, body)
        let_settle(context, t)
        flash(gettext("The pair is withdrawn."))

    title = gettext("Withdraw %(pair)s?", pair=pairs.get_pair(context, t, p).name)
    return ask_first(t, title, partial(previews.preview_withdrawal, context, t, p, body), commit)


@pair_desk.action
def reinstate(t: str, p: str) -> None:
    pairs.reinstate_pair(organiser(t), t, p, load_as(Reinstatement, ReasonSchema, _with_reason()))
    flash(gettext("The pair is back."))


@pair_desk.action
def erase_name(t: str, p: str) -> str | None:
    return erase(t)


def _with_reason(**values: object) -> Json:
    return fields.given(reason=fields.text("reason"), **values)
