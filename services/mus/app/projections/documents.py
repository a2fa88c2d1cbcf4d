"""Making read models from states. The workers and `mus rebuild` both come through here."""

import msgspec

from mus.app.core.lookup import names_in
from mus.app.core.service import Service
from mus.rules.state import Match
from mus.rules.views.match import match_view
from mus.rules.views.viewer import Viewer
from mus.store.read_models import Document
from mus.tournament.state import Tournament
from mus.tournament.views import bracket_view, standings_view, tournament_view

VIEWS = {"summary": tournament_view, "bracket": bracket_view, "standings": standings_view}


def project_tournament(service: Service, tournament: Tournament) -> None:
    """Call it under the scope's lock on read models, which also orders the writes to Redis."""
    read = names_in(service, tournament)
    documents = {
        name: Document.of(msgspec.json.encode(view(tournament, read)), private=tournament.private)
        for name, view in VIEWS.items()
    }
    service.read_models.put_documents(tournament.id, documents)
    tags = {name: document.tag for name, document in documents.items()}
    service.redis.keep_tags(tournament.id, tags, replace=True)


def public_state(match: Match) -> bytes:
    """What a bystander sees, without names: then an erasure has nothing to find here."""
    view = match_view(match, Viewer(), lambda _: "")
    return msgspec.json.encode({k: v for k, v in view.items() if k not in ("players", "rules")})
