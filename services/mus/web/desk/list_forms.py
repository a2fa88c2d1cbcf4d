"""What the forms that read a list share, whether it lands among the pairs or in the entry book."""

from base64 import b64decode, b64encode

from flask import abort, request

from mus.app.tournaments.entry_lists.roster import Roster
from mus.rules.text import Json
from mus.web.common import fields
from mus.web.i18n.parameters import quote


def sent_list() -> bytes:
    """Read the list that was pasted or uploaded, or that a preview carried."""
    if "data" not in request.form:
        return fields.file_or_text("file", "list")
    try:
        return b64decode(request.form["data"], validate=True)
    except ValueError:
        abort(400)


def to_carry(data: bytes) -> str:
    """A browser does not send a file twice, so the preview carries it to the confirmation."""
    return b64encode(data).decode()


def chosen(*more_roles: str) -> Json:
    columns = {role: fields.text(role) for role in ("reserve", "group", "club", *more_roles)}
    return fields.given(**columns, without_players=fields.ticked("without_players"))


def skipped_rows(roster: Roster) -> list[str]:
    """Quote the rows that were not read as pairs. The API's preview gives only their numbers."""
    return [quote(roster.source, skipped.row) for skipped in roster.reading.skipped_rows]
