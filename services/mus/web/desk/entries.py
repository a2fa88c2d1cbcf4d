"""The entry list: a pasted or uploaded list with its preview, or one pair at a time."""

from collections.abc import Sequence

from flask import Blueprint, Response, flash
from flask_babel import gettext, ngettext

from mus.app.associations import seeding
from mus.app.tournaments import entries, pairs
from mus.app.tournaments.duplicates import EntryWarning
from mus.app.tournaments.entry_lists.choices import ListChoices
from mus.app.tournaments.entry_lists.roster import read_roster
from mus.app.tournaments.requests import (
    NewPair,
)
from mus.rules.text import Json
from mus.schemas.loading import load_as
from mus.schemas.queries import ListChoicesQuery
from mus.schemas.ratings import SeedingSchema
from mus.schemas.tournament import NewPairSchema
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.naming import player_names
from mus.web.desk import list_forms
from mus.web.desk.common import desk_of, let_settle, organiser
from mus.web.desk.undoing import done

blueprint = Blueprint("entries", __name__)

_WARNINGS_FLASHED = 3
"""Notices travel in a cookie, which is small."""


@page(blueprint, "/t/<t>/desk/pairs")
def entry_list(t: str) -> str:
    desk = desk_of(t)
    seed_by = seeding.bases_on_offer(desk.context.service, desk.state)
    return desk.render("desk/pairs.html", preview=None, seed_by=seed_by)


@entry_list.action
def preview_list(t: str) -> str:
    data, choices = list_forms.sent_list(), _choices()
    preview = entries.preview_import(organiser(t), t, data, choices, skip_entered=True)
    return desk_of(t).render(
        "desk/pairs.html",
        preview=preview,
        skipped=list_forms.skipped_rows(read_roster(data, choices)),
        seed_by=(),
        choices=choices,
        warnings=map(_sentence, preview.warnings),
        data=list_forms.to_carry(data),
    )


@entry_list.action
def import_list(t: str) -> Response | None:
    context, data = organiser(t), list_forms.sent_list()
    count = len(entries.import_pairs(context, t, data, _choices(), skip_entered=True).items)
    done(context, ngettext("%(num)s pair is entered.", "%(num)s pairs are entered.", count))
    return see(f"/t/{t}/desk/format") if desk_of(t).state.status == "open" else None


@entry_list.action
def add_pair(t: str) -> None:
    body = fields.given(players=player_names(), group=fields.whole("group"), **pair_details())
    context = organiser(t)
    pair = entries.enter_pair(context, t, load_as(NewPair, NewPairSchema, body))
    done(context, gettext("Entered: %(pair)s.", pair=pair.name))
    warn(pair.warnings)


@entry_list.action
def restore(t: str) -> None:
    context = organiser(t)
    pair = pairs.restore_pair(context, t, fields.text("pair") or "")
    let_settle(context, t)
    done(context, gettext("Back on the list: %(pair)s.", pair=pair.name))


@entry_list.action
def seed_pairs(t: str) -> None:
    context = organiser(t)
    basis = load_as(seeding.SeedingBasis, SeedingSchema, fields.given(by=fields.text("by")))
    seeding.seed_pairs(context, t, basis)
    done(context, gettext("The seeds are set, and the draw will follow them."))


def warn(warnings: Sequence[EntryWarning]) -> None:
    for warning in warnings[:_WARNINGS_FLASHED]:
        flash(_sentence(warning), "warning")


def _sentence(warning: EntryWarning) -> str:
    names = {"name": warning.name, "pair": warning.pair}
    match warning.code:
        case "duplicate_pair":
            return str(gettext("%(name)s were already entered, as %(pair)s.", **names))
        case "duplicate_player":
            return str(gettext("%(name)s is also in the pair %(pair)s.", **names))
        case "same_player_twice":
            return str(gettext("%(name)s is named twice in the pair %(pair)s.", **names))
        case "played_for_another_pair":
            return str(gettext("%(name)s has already played for the pair %(pair)s.", **names))
        case "both_players_replaced":
            return str(gettext("Both players of %(pair)s have now been replaced.", **names))


def pair_details() -> Json:
    texts = {name: fields.text(name) for name in ("name", "club", "reserve")}
    return texts | {"seed": fields.whole("seed")}


def _choices() -> ListChoices:
    return load_as(ListChoices, ListChoicesQuery, list_forms.chosen())
