"""What the pages at a table need to know besides the match itself."""

from mus.app import access
from mus.app.call import Call
from mus.app.feeds.tables import readable_table
from mus.app.finding import find_match


def matches_at_table(call: Call, tournament_id: str, table: int) -> tuple[str | None, str | None]:
    """The match that is on at the table, and the one that last ended there."""
    tournament = readable_table(call, tournament_id, table)
    now, last = tournament.at_table(table), tournament.last_at_table(table)
    return now.id if now else None, last.id if last else None


def table_token(call: Call, match_id: str) -> str | None:
    """For whoever keeps the score to pass on: with it the players take their own seats."""
    found = find_match(call.service, match_id)
    access.require_scorer(call, found.scope, found.fixture)
    own = [call.grant] if call.grant and call.grant.role == "table" else []
    for grant in own or call.service.grants.of_scope(found.scope):
        fits = grant.role == "table" and access.scores(grant, found.scope, found.fixture)
        if fits and not grant.revoked:
            return call.service.keys.token(grant.id)
    return None
