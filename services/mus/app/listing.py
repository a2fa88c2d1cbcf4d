"""The friendlies on this server, for its admin."""

from mus.app import access
from mus.app.call import Call
from mus.app.ids import FRIENDLY
from mus.app.matches import get_match
from mus.app.paging import Page
from mus.rules.text import Json


def list_friendlies(call: Call, page: Page) -> Json:
    """Newest first."""
    access.require_admin(call)
    scopes = call.service.streams.newest_scopes(FRIENDLY, page.cursor, page.limit + 1)
    return {
        "items": [get_match(call, scope.id) for scope in scopes[: page.limit]],
        "next": str(scopes[page.limit - 1].position) if len(scopes) > page.limit else None,
    }
