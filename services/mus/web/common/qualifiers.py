"""What a tournament's pages say of the tournaments that its pairs qualified in."""

from collections.abc import Collection

from flask import g

from mus.app.core.lookup import find_tournament
from mus.app.tournaments.qualifying.changes import SourceChange, changes_for
from mus.app.tournaments.qualifying.origins import Grants, origins_of
from mus.http.requests import current_service
from mus.tournament.views.pairs import PairOrigin
from mus.web.common import keyring
from mus.web.common.tournament_page import TournamentPage


def held() -> Grants:
    """The browser's grants; none for a page that is copied or shared."""
    is_for_others = "copied_by" in g or "for_everyone" in g
    return [] if is_for_others else [grant for _, grant in keyring.held_anywhere()]


def origins(tournament_id: str, pairs: Collection[str]) -> dict[str, PairOrigin]:
    """The page has just read its tournament, so the process's copy will do."""
    service = current_service()
    state = service.tournaments.known(tournament_id).state
    state = state or find_tournament(service, tournament_id).now
    return origins_of(service, held(), state, pairs) if state.qualifications else {}


def changes(page: TournamentPage) -> list[SourceChange]:
    """For the desk only."""
    if not page.state.qualifications:
        return []
    return list(changes_for(page.context.service, held(), page.state))
