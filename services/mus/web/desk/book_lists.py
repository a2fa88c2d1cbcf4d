"""Lists that land in the entry book, and the book as a spreadsheet."""

from flask import Blueprint, Response, flash
from flask_babel import ngettext

from mus.app.tournaments.entry_lists.roster import read_roster
from mus.app.tournaments.signups import lists
from mus.app.tournaments.spreadsheets.downloads import Format
from mus.app.tournaments.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from mus.http.responses import download
from mus.schemas.loading import load_as
from mus.schemas.signups import BookChoicesQuery
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.desk import list_forms
from mus.web.desk.common import desk_of, organiser
from mus.web.public.sheet_wording import list_wording

blueprint = Blueprint("book_lists", __name__)


@blueprint.get("/t/<t>/desk/signups.<any(csv, xlsx):kind>")
def spreadsheet(t: str, kind: Format) -> Response:
    sheet = lists.book_file(organiser(t), t, kind, list_wording())
    return download(sheet, CSV_TYPE if kind == "csv" else XLSX_TYPE, f"signups-{t}.{kind}")


@page(blueprint, "/t/<t>/desk/signups/list")
def book_list(t: str) -> str:
    return desk_of(t).render("desk/book_list.html", preview=None)


@book_list.action
def preview_list(t: str) -> str:
    context, data, choices = organiser(t), list_forms.sent_list(), _choices()
    preview = lists.import_signups(context, t, data, choices, dry_run=True)
    return desk_of(t).render(
        "desk/book_list.html",
        preview=preview,
        skipped=list_forms.skipped_rows(read_roster(data, choices, alone=True)),
        choices=choices,
        data=list_forms.to_carry(data),
    )


@book_list.action
def import_list(t: str) -> Response:
    count = len(lists.import_signups(organiser(t), t, list_forms.sent_list(), _choices()).items)
    flash(ngettext("%(num)s sign-up is added.", "%(num)s sign-ups are added.", count))
    return see(f"/t/{t}/desk/signups")


def _choices() -> lists.BookChoices:
    given = list_forms.chosen("contact", "paid", "present")
    given["keep_contacts"] = fields.ticked("keep_contacts")
    return load_as(lists.BookChoices, BookChoicesQuery, given)
