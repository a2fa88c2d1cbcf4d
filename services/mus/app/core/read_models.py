"""Turn a stream's state into what is stored, ready to serve."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mus.app.core.stored_match import StoredMatch
from mus.rules.outcome import Score
from mus.rules.state import Match, Status
from mus.rules.text import Reader
from mus.rules.views.score import PlacedAward, awards_of, score_of_match
from mus.store.read_models import DocumentPart, SplitDocument
from mus.tournament.memo import Memo
from mus.tournament.state import Tournament
from mus.tournament.views import bracket_view, standings_view, tournament_view

DocumentName = Literal["summary", "bracket", "standings"]

STORED_AS = {"summary": "summary.2", "bracket": "bracket.2", "standings": "standings.3"}
"""A document whose fields change needs a new name, so that an older release's is not served."""


class ReadModel(Struct, frozen=True):
    documents: dict[str, SplitDocument] = {}
    """The documents of the stream's scope, by name."""
    match_state: bytes | None = None


def project_tournament(tournament: Tournament, read: Reader, memo: Memo) -> ReadModel:
    return ReadModel({STORED_AS[name]: render(name, tournament, read, memo) for name in _PARTS})


def render(name: DocumentName, tournament: Tournament, read: Reader, memo: Memo) -> SplitDocument:
    return SplitDocument(tournament.private, tuple(_PARTS[name](tournament, read, memo)))


def _summary(tournament: Tournament, read: Reader, _: Memo) -> list[DocumentPart]:
    return [_part(b"", tournament_view(tournament, read))]


def _standings(tournament: Tournament, read: Reader, memo: Memo) -> list[DocumentPart]:
    return [_part(b"", standings_view(tournament, read, memo))]


def _bracket(tournament: Tournament, read: Reader, memo: Memo) -> list[DocumentPart]:
    """The bracket's JSON, cut after each round, so that only a changed round is encoded."""
    view = bracket_view(tournament, read, memo)
    stages = [replace(stage, rounds=[_GAP] * len(stage.rounds)) for stage in view.stages]
    *leads, end = msgspec.json.encode(replace(view, stages=stages)).split(bytes(_GAP))
    rounds = [round_ for stage in view.stages for round_ in stage.rounds]
    parts = [
        memo.get(("part", position), inputs, partial(_part, *inputs))
        for position, inputs in enumerate(zip(leads, rounds, strict=True))
    ]
    return [*parts, DocumentPart.of(end)]


def _part(lead: bytes, view: Struct) -> DocumentPart:
    return DocumentPart.of(lead + msgspec.json.encode(view))


_GAP = msgspec.Raw(b"\0")
"""Marks a round's place. JSON escapes this byte, so no name can be taken for it."""

_PARTS: dict[DocumentName, Callable[[Tournament, Reader, Memo], list[DocumentPart]]] = {
    "summary": _summary,
    "bracket": _bracket,
    "standings": _standings,
}


def project_match(stored: StoredMatch, _read: Reader, _memo: Memo) -> ReadModel:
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
