"""The list of seasons, each one's ranking and tournaments, and the secretary's forms on them."""

from contextlib import suppress
from typing import Literal

from flask import Blueprint, Response, flash
from flask_babel import gettext as _
from flask_babel import pgettext

from mus.app.associations import reading
from mus.app.associations.seasons import defining, rankings
from mus.app.associations.seasons.sheets import ranking_sheet
from mus.app.core.context import RequestContext
from mus.app.core.paging import EVERYTHING, Page
from mus.app.projections.freshness import wait_until_fresh
from mus.app.tournaments.spreadsheets.wording import SheetWording
from mus.app.tournaments.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from mus.association.seasons.ranking import Ranked
from mus.http.responses import download
from mus.rules.refusal import Unavailable
from mus.rules.text import Json
from mus.schemas import seasons as schemas
from mus.schemas.loading import load_as
from mus.web.association.common import render, secretary
from mus.web.common import fields, keyring
from mus.web.common.forms import page, see
from mus.web.common.keyring import context_for
from mus.web.i18n import languages

blueprint = Blueprint("seasons", __name__)

LISTED = 50
PRINTED = 500
OFFERED = 500
SEASON = "/a/<a>/seasons/<season>"


@page(blueprint, "/a/<a>/seasons")
def all_seasons(a: str) -> str:
    context = context_for(a)
    listed = defining.list_seasons(context, a, Page(LISTED, fields.cursor()))
    return render(context, a, "association/seasons.html", listed=listed)


@all_seasons.action
def create(a: str) -> Response:
    context = secretary(a)
    new = load_as(defining.NewSeason, schemas.NewSeasonSchema, _terms())
    return see(f"/a/{a}/seasons/{defining.create_season(context, a, new).id}/tournaments")


@blueprint.get(SEASON)
def ranking(a: str, season: str) -> str:
    return _ranking_page(a, season, "association/season.html", LISTED)


@blueprint.get(f"{SEASON}/print")
def printed(a: str, season: str) -> str:
    return _ranking_page(a, season, "print/season.html", PRINTED)


@blueprint.get(f"{SEASON}/ranking.<any(csv, xlsx):kind>")
def sheet(a: str, season: str, kind: Literal["csv", "xlsx"]) -> Response:
    file = ranking_sheet(context_for(a), a, season, _ranked(), kind, _wording())
    return download(file, CSV_TYPE if kind == "csv" else XLSX_TYPE, f"{_ranked()}-{season}.{kind}")


@page(blueprint, f"{SEASON}/tournaments")
def tournaments(a: str, season: str) -> str:
    context = context_for(a)
    counted = defining.list_season_tournaments(context, a, season, EVERYTHING).items
    held = reading.list_held(context, a, Page(OFFERED)).items if keyring.administers(a) else []
    ids = {each.id for each in counted}
    return render(
        context,
        a,
        "association/season_tournaments.html",
        season=defining.get_season(context, a, season),
        counted=counted,
        others=[each for each in held if each.verified and each.id not in ids],
    )


@tournaments.action
def count(a: str, season: str) -> None:
    context, body = secretary(a), fields.given(weight=fields.decimal("weight"))
    weighing = load_as(defining.Weighing, schemas.WeighingSchema, body)
    defining.count_tournament(context, a, season, fields.text("tournament") or "", weighing)
    _saved(context, a)


@tournaments.action
def discount(a: str, season: str) -> None:
    context = secretary(a)
    defining.discount_tournament(context, a, season, fields.text("tournament") or "")
    _saved(context, a)


@tournaments.action
def amend(a: str, season: str) -> None:
    context = secretary(a)
    change = load_as(defining.SeasonChange, schemas.NewSeasonSchema, _terms())
    defining.amend_season(context, a, season, change)
    _saved(context, a)


@tournaments.action
def remove(a: str, season: str) -> Response:
    defining.remove_season(secretary(a), a, season)
    flash(_("The season is removed."))
    return see(f"/a/{a}/seasons")


def _ranking_page(a: str, season: str, template: str, rows: int) -> str:
    context, wanted = context_for(a), rankings.RankingPage(rows, fields.cursor(), _ranked())
    return render(
        context,
        a,
        template,
        season=defining.get_season(context, a, season),
        of=wanted.of,
        listed=rankings.list_ranking(context, a, season, wanted),
    )


def _ranked() -> Ranked:
    return "pairs" if fields.text("of") == "pairs" else "people"


def _terms() -> Json:
    typed = (fields.text("points") or "").replace(",", " ").replace(";", " ")
    points = [fields.as_whole(each) for each in typed.split()]
    return fields.given(name=fields.text("name"), points=points or None) | {
        "best": fields.whole("best")
    }


def _saved(context: RequestContext, association: str) -> None:
    flash(_("The settings are saved."))
    with suppress(Unavailable):
        wait_until_fresh(context.service, association)


def _wording() -> SheetWording:
    headings = {
        "rank": _("Place"),
        "name": _("Name"),
        "points": pgettext("in a table", "Points"),
        "tournaments": _("Tournaments"),
        "counted": _("Counted"),
        "left_out": _("Not counted"),
        "people": _("Ids of the people"),
    }
    return SheetWording(languages.current(), headings)
