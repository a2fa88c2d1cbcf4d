"""Past years: upload a spreadsheet of results, see how it was read, import it or take it back."""

import zlib
from base64 import b64decode, b64encode

from flask import Blueprint, abort, flash, request
from flask_babel import gettext as _
from flask_babel import ngettext
from msgspec.structs import replace

from mus.app.associations.past import importing, imports
from mus.app.associations.past.reading import ResultChoices, ResultsFile
from mus.app.associations.past.sheets import LIMITS
from mus.app.core.paging import Page
from mus.app.core.slices import in_thread
from mus.app.tournaments.entry_lists.files import row_texts
from mus.rules.refusal import Refusal, RowTexts
from mus.schemas.loading import load_as
from mus.schemas.past_results import ResultChoicesQuery
from mus.web.association.common import let_link, render, secretary
from mus.web.common import fields
from mus.web.common.forms import page
from mus.web.i18n.parameters import quote

blueprint = Blueprint("past", __name__)

LISTED = 20
_QUESTIONS = ("ambiguous_date", "ambiguous_score")


@page(blueprint, "/a/<a>/past")
def past_years(a: str) -> str:
    return _page(a)


@past_years.action
def preview_results(a: str) -> str:
    context, choices = secretary(a), _choices()
    data = _carried() if "data" in request.form else fields.file_or_text("file", "list")
    try:
        file = importing.read_file(context, a, data, choices)
    except Refusal as refusal:
        if refusal.code not in _QUESTIONS:
            raise
        return _page(a, question=refusal, choices=choices, data=_to_carry(data))
    return _page(
        a,
        preview=importing.preview_results(context, a, file),
        faults=file.faults,
        skipped=_skipped(file),
        choices=choices,
        data=_to_carry(data),
    )


@past_years.action
def import_results(a: str) -> None:
    context = secretary(a)
    file = importing.read_file(context, a, _carried(), _choices())
    added = importing.import_results(context, a, file).added
    flash(ngettext("%(num)s result is imported.", "%(num)s results are imported.", added))
    let_link(context, a)


@past_years.action
def take_back(a: str) -> None:
    imports.take_back(secretary(a), a, fields.whole("number") or 0)
    flash(_("The import is taken back."))


def _page(a: str, **values: object) -> str:
    context = secretary(a)
    listed = imports.list_imports(context, a, Page(LISTED, fields.cursor()))
    return render(context, a, "association/past.html", imports=listed, most=LISTED, **values)


def _choices() -> ResultChoices:
    """The preview lists every row that cannot be read, and its button says they are left out."""
    given = fields.given(**{name: fields.text(name) for name in ("date_order", "score_order")})
    return replace(load_as(ResultChoices, ResultChoicesQuery, given), skip_unreadable=True)


def _skipped(file: ResultsFile) -> list[str]:
    """Quote the first rows that were taken for titles or notes."""
    rows = [
        row
        for sheet in file.sheets
        for row in sheet.rows
        if sheet.aside.get(row.number) in ("title", "note")
    ]
    quoted = [quote(RowTexts(row_texts([row]), numbered=True), row.number) for row in rows[:LISTED]]
    return [*quoted, f"… (+{len(rows) - LISTED})"] if rows[LISTED:] else quoted


def _to_carry(data: bytes) -> str:
    """A browser does not send a file twice. Compressed, the largest still fits in a form."""
    return b64encode(in_thread(lambda: zlib.compress(data))).decode()


def _carried() -> bytes:
    try:
        packed = b64decode(request.form["data"], validate=True)
        return zlib.decompressobj().decompress(packed, LIMITS.upload + 1)
    except (ValueError, zlib.error):
        abort(400)
