"""Create and list matches outside any tournament."""

from msgspec.structs import asdict, replace

from mus.app.access import roles
from mus.app.access.roles import require_admin
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import FRIENDLY_PREFIX, new_id
from mus.app.core.paging import Page
from mus.app.core.repository import Snapshot
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.queries import ServedMatch, committed_match, get_match
from mus.app.matches.requests import NewFriendly
from mus.rules.events import Player
from mus.rules.match import match_opened
from mus.rules.ruleset import resolve
from mus.rules.text import Json


class CreatedFriendly(ServedMatch, frozen=True, kw_only=True):
    table_token: str


def create_friendly(context: RequestContext, request: NewFriendly) -> CreatedFriendly:
    def work(unit: UnitOfWork) -> str:
        require_admin(context)
        players = tuple(
            Player(f"{unit.scope}-j{number}", unit.text(name))
            for number, name in enumerate(request.players, 1)
        )
        stream = unit.stream(context.service.matches, Snapshot(unit.scope))
        grant = unit.grant("table")
        stream.add([replace(match_opened(resolve(request.rules), players), grant=grant)])
        return grant

    committed = perform(context, new_id(FRIENDLY_PREFIX), work)
    token = context.service.keys.token(committed.result)
    match = committed_match(context, committed, committed.scope)
    return CreatedFriendly(**asdict(match), table_token=token)


def list_friendlies(context: RequestContext, page: Page) -> Json:
    """Newest first."""
    roles.require_admin(context)
    scopes = context.service.streams.newest_scopes(FRIENDLY_PREFIX, page.cursor, page.limit + 1)
    return {
        "items": [get_match(context, scope.id) for scope in scopes[: page.limit]],
        "next": str(scopes[page.limit - 1].position) if len(scopes) > page.limit else None,
    }
