"""Turn a stream's state into what is stored, ready to serve."""

from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from mus.app.core.stored_match import StoredMatch
from mus.rules.outcome import Score
from mus.rules.state import Match, Status
from mus.rules.text import Reader
from mus.rules.views.score import PlacedAward, awards_of, score_of_match
from mus.store.read_models import Document
from mus.tournament.state import Tournament
from mus.tournament.views import bracket_view, standings_view, tournament_view

DocumentName = Literal["summary", "bracket", "standings"]

VIEWS = {"summary": tournament_view, "bracket": bracket_view, "standings": standings_view}
STORED_AS = {"summary": "summary.2", "bracket": "bracket.2", "standings": "standings.2"}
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
    return ReadModel(match_state=msgspec.json.encode(live_score(stored.match)))


class LiveScore(Struct, frozen=True):
    """What lists show of a match. It holds no name, so an erasure has nothing to find here."""

    status: Status
    seq: int
    stones: Score
    score: Score
    total_games: Score
    vaca_games: Score
    winner: int | None
    awards: tuple[PlacedAward, ...]
    vacas: Score | UnsetType = UNSET
    finished_vacas: tuple[Score, ...] = ()


def live_score(match: Match) -> LiveScore:
    score = score_of_match(match)
    return LiveScore(
        status=match.status,
        seq=match.seq,
        stones=score.stones,
        score=score.score,
        total_games=score.total_games,
        vaca_games=score.vaca_games,
        winner=score.winner,
        awards=awards_of(match),
        vacas=score.vacas or UNSET,
        finished_vacas=score.finished_vacas,
    )
