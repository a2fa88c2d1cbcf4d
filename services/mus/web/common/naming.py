"""The form in which a pair known only by its name says who sits down for it."""

from mus.app.core.context import RequestContext
from mus.app.tournaments import unnamed
from mus.app.tournaments.requests import PlayersGiven
from mus.schemas.loading import load_as
from mus.schemas.tournament import PlayersGivenSchema
from mus.web.common import fields


def player_names() -> list[str | None] | None:
    """Read the two players' fields; None if both are blank."""
    names = [fields.text("first"), fields.text("second")]
    return names if any(names) else None


def save_players(context: RequestContext, tournament_id: str, pair: str) -> None:
    given = load_as(PlayersGiven, PlayersGivenSchema, {"players": player_names() or []})
    unnamed.name_players(context, tournament_id, pair, given)
