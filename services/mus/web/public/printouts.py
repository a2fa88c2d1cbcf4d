"""Pages to print, and files to download."""

from typing import Literal

from flask import Blueprint, Response, abort, g

from mus.app.access.tokens import pair_tokens, table_tokens
from mus.app.history import audit, export
from mus.app.ops.printed_codes import note_printed
from mus.app.tournaments.calendar import feeds
from mus.app.tournaments.queries import get_tournament, readable_tournament
from mus.app.tournaments.spreadsheets import downloads
from mus.app.tournaments.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from mus.http.responses import download, export_download
from mus.web.common import dates, fields
from mus.web.common.keyring import context_for, organises
from mus.web.common.links import public_url
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages
from mus.web.public import paper
from mus.web.public.drawing import stage_drawings
from mus.web.public.notices import rules_in_force, unmatched
from mus.web.public.poster import fitted
from mus.web.public.sheet_wording import list_wording, sheet_wording

blueprint = Blueprint("paper", __name__)


@blueprint.get("/t/<t>/print/tables")
def table_cards(t: str) -> str:
    context = context_for(t)
    tokens = table_tokens(context, t)
    note_printed(context, t, "tables", public_url())
    page = TournamentPage(context, t)
    return page.render("print/tables.html", tokens=tokens, in_force=rules_in_force(page))


@blueprint.get("/t/<t>/print/pairs")
def pair_slips(t: str) -> str:
    context = context_for(t)
    tokens = pair_tokens(context, t)
    only = fields.text("pair")
    note_printed(context, t, "pairs", public_url(), whole=only is None)
    wanted = {pair: token for pair, token in tokens.items() if only in (None, pair)}
    return TournamentPage(context, t).render("print/pairs.html", tokens=wanted)


@blueprint.get("/t/<t>/print/<any(draw, sheets):kind>")
def of_a_round(t: str, kind: str) -> str:
    page = TournamentPage(context_for(t), t)
    stage, number = _chosen_round(page)
    matches = page.cards(page.rounds.get((stage, number)) or abort(404))
    if kind == "draw":
        note_printed(page.context, t, kind, public_url())
    return page.render(
        f"print/{kind}.html", stage=stage, round=number, matches=matches, unmatched=unmatched
    )


def _chosen_round(page: TournamentPage) -> tuple[int, int]:
    """The stage and round asked for; by default the earliest that is not over."""
    if (stage := fields.whole("stage")) and (number := fields.whole("round")):
        return stage, number
    coming = (page.state.fixtures[turns[0].match] for turns in page.state.hall.turns.values())
    return min(((m.stage, m.round) for m in coming), default=max(page.rounds, default=(0, 0)))


@blueprint.get("/t/<t>/print/bracket")
def bracket(t: str) -> str:
    def render() -> str:
        page, g.for_everyone = TournamentPage(context, t), True
        return page.render(
            "print/bracket.html", drawings=stage_drawings(page), paper=paper, unmatched=unmatched
        )

    context = context_for(t)
    readable_tournament(context, t)
    # It shows every match, so those who wait for it together get one rendering.
    reader = languages.current(), languages.zone(), organises(t)
    return context.service.shared_work.result(t, ("print", reader), render)


@blueprint.get("/t/<t>/print/poster")
def poster(t: str) -> str:
    page = TournamentPage(context_for(t), t)
    description = fitted(get_tournament(page.context, t).description or "")
    return page.render("print/poster.html", description=description)


@blueprint.get("/t/<t>/print/standings")
def standings(t: str) -> str:
    page = TournamentPage(context_for(t), t)
    receipt = audit.tournament_receipt(page.context.service, page.state)
    return page.render("print/standings.html", receipt=receipt)


@blueprint.get("/t/<t>/<any(standings, results):name>.<any(csv, xlsx):kind>")
def spreadsheet(t: str, name: str, kind: Literal["csv", "xlsx"]) -> Response:
    make = downloads.standings if name == "standings" else downloads.results
    content_type = CSV_TYPE if kind == "csv" else XLSX_TYPE
    sheet = make(context_for(t), t, kind, sheet_wording())
    return download(sheet, content_type, f"{name}-{t}.{kind}")


@blueprint.get("/t/<t>/pairs.<any(csv, xlsx):kind>")
def pairs_spreadsheet(t: str, kind: Literal["csv", "xlsx"]) -> Response:
    content_type = CSV_TYPE if kind == "csv" else XLSX_TYPE
    sheet = downloads.pairs(context_for(t), t, kind, list_wording())
    return download(sheet, content_type, f"pairs-{t}.{kind}")


@blueprint.get("/t/<t>/calendar.ics")
def calendar_file(t: str) -> Response:
    feed = feeds.tournament_feed(context_for(t), t, dates.feed_wording())
    return download(feed, feeds.CALENDAR_TYPE, f"{t}.ics")


@blueprint.get("/t/<t>/pairs/<p>/calendar.ics")
def pair_calendar_file(t: str, p: str) -> Response:
    feed = feeds.pair_feed(context_for(t), t, p, dates.feed_wording())
    return download(feed, feeds.CALENDAR_TYPE, f"{p}.ics")


@blueprint.get("/t/<t>/export")
def export_file(t: str) -> Response:
    return export_download(export.export_tournament(context_for(t), t), f"mus-{t}")
