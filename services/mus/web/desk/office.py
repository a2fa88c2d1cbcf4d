"""The back office: things to print, and the records."""

from flask import Blueprint

from mus.app.access import tokens
from mus.app.history import audit
from mus.web.desk.common import desk_of
from mus.web.desk.record_lines import record_lines

blueprint = Blueprint("office", __name__)


@blueprint.get("/t/<t>/desk/print")
def things_to_print(t: str) -> str:
    return desk_of(t).render("desk/print.html")


@blueprint.get("/t/<t>/desk/records")
def records(t: str) -> str:
    desk = desk_of(t)
    found = audit.audit_tournament(desk.context, t)
    lines, shown = record_lines(desk, found.interventions, tokens.list_links(desk.context, t))
    return desk.render("desk/records.html", lines=lines, shown=shown, receipt=found.receipt)
