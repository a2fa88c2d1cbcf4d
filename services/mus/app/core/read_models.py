"""Turn a stream's state into what is stored, ready to serve."""

from typing import Literal

import msgspec
from msgspec import Struct

from mus.app.core.stored_match import StoredMatch
from mus.rules.text import Reader
from mus.rules.views.match import match_view
from mus.rules.views.viewer import Viewer
from mus.store.read_models import Document
from mus.tournament.state import Tournament
from mus.tournament.views import bracket_view, standings_view, tournament_view

DocumentName = Literal["summary", "bracket", "standings"]

VIEWS = {"summary": tournament_view, "bracket": bracket_view, "standings": standings_view}
STORED_AS = {"summary": "summary", "bracket": "bracket.2", "standings": "standings"}
"""A document whose fields change needs a new name, so that an older release's is not served."""


class ReadModel(Struct, frozen=True):
    documents: dict[str, Document] = {}
    """The documents of the stream's scope, by name."""
    match_state: bytes | None = None


def project_tournament(tournament: Tournament, read: Reader) -> ReadModel:
    bodies = {
        STORED_AS[name]: msgspec.json.encode(view(tournament, read)) for name, view in VIEWS.items()
    }
    private = tournament.private
    return ReadModel({name: Document.of(body, private=private) for name, body in bodies.items()})


def project_match(stored: StoredMatch, _: Reader) -> ReadModel:
    """What a bystander sees, without names, so that an erasure has nothing to find here."""
    view = match_view(stored.match, Viewer(), lambda _: "")
    state = {k: v for k, v in msgspec.to_builtins(view).items() if k not in ("players", "rules")}
    return ReadModel(match_state=msgspec.json.encode(state))
