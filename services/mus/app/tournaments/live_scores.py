"""The scores of matches in play, for lists. Workers store them, so no list reads every stream."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from mus.analysis.chance.match import EVEN, Chance, final_chance
from mus.app.core.read_models import LiveScore, live_score
from mus.app.core.service import Service
from mus.tournament.state import Tournament
from mus.tournament.views.fixtures import FixtureView

_DECODER = msgspec.json.Decoder(LiveScore)


def scores_in_play(service: Service, tournament: Tournament) -> dict[str, LiveScore]:
    return live_scores(service, [each.id for each in tournament.playing])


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
        scores |= {match: live_score(snapshots[match].now.match) for match in outdated}
    return scores


def listed_chance(fixture: FixtureView) -> Chance | None:
    """The chance in a match that has no running score."""
    if fixture.status == "void":
        return None
    return final_chance(fixture.winner) if fixture.over else EVEN


def with_live_score(fixture: FixtureView, live: LiveScore | None) -> FixtureView:
    if live is None:
        return replace(fixture, chance=listed_chance(fixture))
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
        chance=live.chance,
    )
