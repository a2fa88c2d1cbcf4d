"""Turn a stream's state into what is stored, ready to serve."""

from functools import partial
from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mus.analysis.chance.match import Chance, match_chance
from mus.app.core.stored_match import StoredMatch
from mus.rules.outcome import Score
from mus.rules.state import Match, Status
from mus.rules.text import Reader
from mus.rules.views.score import PlacedAward, awards_of, score_of_match
from mus.store.read_models import DocumentPart, SplitDocument
from mus.tournament.diary import next_alarm
from mus.tournament.memo import Memo
from mus.tournament.state import Tournament
from mus.tournament.views import bracket_view, standings_view, tournament_view
from mus.tournament.views.bracket import BracketView
from mus.tournament.views.standings import StandingsView, without_reasons

DocumentName = Literal["summary", "bracket", "standings", "plain_standings"]

STORED_AS: dict[DocumentName, str] = {
    "summary": "summary.2",
    "bracket": "bracket.3",
    "standings": "standings.4",
    "plain_standings": "plain_standings.2",
}
"""A document whose fields change needs a new name, so that an older release's is not served."""

_GAP = msgspec.Raw(b"\0")
"""Marks where a document is cut. JSON escapes this byte, so no name can be taken for it."""


class ReadModel(Struct, frozen=True):
    documents: dict[str, SplitDocument] = {}
    """The documents of the stream's scope, by name."""
    match_state: bytes | None = None
    alarm: str | None = None
    """When the tournament must next be told the time."""
    analysed_revision: int | UnsetType | None = UNSET
    """Of the result that a match's analysis is to be of; None if it must have none any more."""


def project_tournament(tournament: Tournament, read: Reader, memo: Memo) -> ReadModel:
    documents = {key: render(name, tournament, read, memo) for name, key in STORED_AS.items()}
    return ReadModel(documents, alarm=next_alarm(tournament.diary))


def render(name: DocumentName, tournament: Tournament, read: Reader, memo: Memo) -> SplitDocument:
    if name == "summary":
        parts = [_part(b"", tournament_view(tournament, read))]
    elif name == "bracket":
        parts = _split(name, bracket_view(tournament, read, memo), "rounds", memo)
    else:
        view = memo.once("standings", partial(standings_view, tournament, read, memo))
        parts = _split(name, view if name == "standings" else without_reasons(view), "groups", memo)
    return SplitDocument(tournament.private, tuple(parts))


def _split(
    name: DocumentName, view: BracketView | StandingsView, field: str, memo: Memo
) -> list[DocumentPart]:
    """A view's JSON, cut after each round or group, so that only a changed one is encoded."""
    items = [item for stage in view.stages for item in getattr(stage, field)]
    stages = [replace(s, **{field: [_GAP] * len(getattr(s, field))}) for s in view.stages]
    *leads, end = msgspec.json.encode(replace(view, stages=stages)).split(bytes(_GAP))
    parts = [
        memo.get((name, position), inputs, partial(_part, *inputs))
        for position, inputs in enumerate(zip(leads, items, strict=True))
    ]
    return [*parts, DocumentPart.of(end)]


def _part(lead: bytes, view: Struct) -> DocumentPart:
    return DocumentPart.of(lead + msgspec.json.encode(view))


def project_match(stored: StoredMatch, _read: Reader, _memo: Memo) -> ReadModel:
    state = msgspec.json.encode(live_score(stored.match))
    return ReadModel(match_state=state, analysed_revision=_analysed_revision(stored.match))


def _analysed_revision(match: Match) -> int | UnsetType | None:
    """Unset for a bare result and for a match that has never had a result: they cost no query."""
    if match.mode is None or not match.revision:
        return UNSET
    return None if match.void or match.outcome is None else match.revision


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
    chance: Chance | None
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
        chance=match_chance(match),
        vacas=score.vacas or UNSET,
        finished_vacas=score.finished_vacas,
    )
