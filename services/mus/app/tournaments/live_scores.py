"""The scores of matches in play, for lists. Workers store them, so no list reads every stream."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mus.app.core.service import Service
from mus.rules.outcome import Score
from mus.rules.state import Match, Status
from mus.rules.views.score import score_of_match
from mus.tournament.state import Tournament
from mus.tournament.views.fixtures import FixtureView


class LiveScore(Struct, frozen=True):
    """The part of a stored match state that lists show."""

    status: Status
    seq: int
    stones: Score
    score: Score
    total_games: Score
    vaca_games: Score
    winner: int | None
    vacas: Score | UnsetType = UNSET
    finished_vacas: tuple[Score, ...] = ()


_DECODER = msgspec.json.Decoder(LiveScore)


def scores_in_play(service: Service, tournament: Tournament) -> dict[str, LiveScore]:
    playing = [each.id for each in tournament.fixtures.values() if each.status == "playing"]
    return live_scores(service, playing)


def live_scores(service: Service, matches: Sequence[str]) -> dict[str, LiveScore]:
    """The scores of those of the matches that a worker has seen.

    A state that an earlier release stored lacks fields, so its match's stream is read instead.
    """
    stored, scores = service.read_models.match_states(matches), {}
    for match, body in stored.items():
        with suppress(msgspec.ValidationError):
            scores[match] = _DECODER.decode(body)
    if outdated := stored.keys() - scores.keys():
        snapshots = service.matches.several(outdated)
        scores |= {match: _score_of(snapshots[match].now.match) for match in outdated}
    return scores


def with_live_score(fixture: FixtureView, live: LiveScore | None) -> FixtureView:
    if live is None:
        return fixture
    return replace(
        fixture,
        status=live.status,
        winner=live.winner,
        score=live.score,
        total_games=live.total_games,
        vaca_games=live.vaca_games,
        games=live.vaca_games,
        vacas=live.vacas,
        finished_vacas=live.finished_vacas,
    )


def _score_of(match: Match) -> LiveScore:
    score = score_of_match(match)
    return LiveScore(
        status=match.status,
        seq=match.seq,
        stones=score.stones,
        score=score.score,
        total_games=score.total_games,
        vaca_games=score.vaca_games,
        winner=score.winner,
        vacas=score.vacas or UNSET,
        finished_vacas=score.finished_vacas,
    )
