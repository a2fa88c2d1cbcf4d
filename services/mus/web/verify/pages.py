"""The form, and the page that waits for a check and then tells its report."""

from flask import Blueprint, Response, flash, g, make_response, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from mus.app.history.checking import uploads
from mus.app.history.checking.limits import LIMITS
from mus.audit.report import Report
from mus.http.checks import check_request
from mus.http.requests import client_address, current_service
from mus.http.statuses import status_of
from mus.http.uploads import MAX_UPLOAD_BYTES, takes_uploads
from mus.rules.refusal import Refusal
from mus.web.common import keyring
from mus.web.common.forms import see
from mus.web.verify import faults, remarks, reports, sorting

blueprint = Blueprint("verify", __name__)

REFRESH_SECONDS = 2
MOST_MIB = MAX_UPLOAD_BYTES // 2**20


@blueprint.route("/verify", methods=["GET", "POST"])
@takes_uploads
def form() -> ResponseReturnValue:
    if request.method != "POST":
        return _form()
    try:
        context = keyring.context_for(for_strangers=True)
        with check_request(str(_("pasted text")), sorting.by_content) as files:
            check = uploads.start_check(context, files, client_address())
    except Refusal as refusal:
        return _form(refusal)
    return see(f"/verify/{check.id}")


@blueprint.get("/verify/<check>")
def report(check: str) -> ResponseReturnValue:
    try:
        view = uploads.get_check(keyring.context_for(), check)
    except Refusal as refusal:
        return _form(refusal)
    if view.status in ("queued", "running"):
        page = render_template("verify/waiting.html", ahead=view.ahead)
        return page, {"Refresh": str(REFRESH_SECONDS)}
    opened = reports.OpenedVerdict.of(view.report)
    verdict = opened.verdict
    if not isinstance(verdict, Report):
        return render_template("verify/fault.html", fault=verdict, faults=faults, tell=reports)
    return render_template(
        "verify/report.html",
        report=verdict,
        since=opened.since_receipts,
        changes=opened.other_interventions(),
        is_own=verdict.key_id == current_service().keys.signer.key_id,
        remarks=remarks,
        tell=reports,
    )


@blueprint.errorhandler(413)
def too_large(_error: Exception) -> Response:
    """Lead back to the form, which cannot be shown in a request whose fields are unreadable."""
    told = _(
        "Those files are too large or too many: a check takes %(size)s MiB and %(count)s files. "
        "See that you chose the right ones.",
        size=MOST_MIB,
        count=uploads.MOST_FILES,
    )
    flash(told, "error")
    return see("/verify")


def _form(refusal: Refusal | None = None) -> Response:
    if refusal:
        g.stray_refusal = refusal
    page = render_template("verify/form.html", limits=LIMITS, most_mib=MOST_MIB)
    return make_response(page, status_of(refusal) if refusal else 200)
