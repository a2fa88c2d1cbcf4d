"""Say how many games a late pair owes, and award them when the organiser asks."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import is_friendly, match_scope
from mus.app.core.lookup import FoundMatch
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.queries import ServedMatch, committed_match, readable_match
from mus.app.matches.writer import MatchWriter
from mus.rules.commands import Rule
from mus.rules.outcome import Score
from mus.rules.refusal import Conflict
from mus.rules.state import Match
from mus.tournament.commands import NoteAttendance
from mus.tournament.lateness import is_attended, minutes_late
from mus.tournament.state import Tournament


class GamesDue(Struct, frozen=True):
    minutes_late: int = 0
    games_due: int = 0
    """In all, from a pair that has still not come. Those in `awarded_games` count towards it."""

    awarded_games: Score = (0, 0)
    present: bool = False
    """Whether the organiser has said that both pairs are at the table."""


class Attendance(Struct, frozen=True):
    present: bool


class LatenessAward(Struct, frozen=True):
    late: int
    """The side that is late."""

    games: int | None = None
    """The `games_due` that the caller saw; None means however many it is by now."""

    reason: str = "Late to the table"


def get_games_due(context: RequestContext, match_id: str) -> GamesDue:
    return _games_due(readable_match(context, match_id), context.service.clock.now())


def games_due_at(
    service: Service, state: Tournament, matches: Iterable[str]
) -> dict[str, GamesDue]:
    """What is due at those of the matches where anything is."""
    now = service.clock.now()
    liable = [each for each in matches if state.stages[state.fixtures[each].stage - 1].lateness]
    snapshots = service.matches.several(liable).items()
    dues = {match: _games_due(FoundMatch(snapshot, state), now) for match, snapshot in snapshots}
    return {match: due for match, due in dues.items() if due.games_due}


def award_games_due(context: RequestContext, match_id: str, award: LatenessAward) -> ServedMatch:
    """Bring the other side's awarded games up to those due, so that a repeat awards nothing."""

    def work(unit: UnitOfWork) -> None:
        writer, side = MatchWriter(unit, match_id), 1 - award.late
        roles.require_organiser(context, writer.found.scope)
        due = _games_due(writer.found, unit.now)
        games = award.games or due.games_due
        if not 0 < games <= max(due.games_due, due.awarded_games[side]):
            raise Conflict("not_due", "the games due for lateness are {games}", games=due.games_due)
        for _ in range(games - due.awarded_games[side]):
            if not writer.found.match.over:
                writer.decide(Rule("game", side, reason=unit.text(award.reason)))

    return committed_match(context, perform(context, match_scope(match_id), work), match_id)


def note_attendance(context: RequestContext, match_id: str, told: Attendance) -> GamesDue:
    """Stop the count of lateness at a match that is played without a pad, or let it go on."""

    def work(_: UnitOfWork, writer: TournamentWriter) -> None:
        writer.decide(NoteAttendance(match_id, told.present))

    scope = match_scope(match_id)
    roles.require_organiser(context, scope)
    if is_friendly(scope):
        raise Conflict("friendly", "a friendly has no table or date")
    tournament = organise(context, scope, work).tournament
    found = FoundMatch(readable_match(context, match_id).snapshot, tournament)
    return _games_due(found, context.service.clock.now())


def _games_due(found: FoundMatch, now: datetime) -> GamesDue:
    state, fixture, match = found.tournament, found.fixture, found.match
    present = bool(state and fixture and is_attended(state, fixture))
    nothing = GamesDue(awarded_games=match.score.awarded, present=present)
    if not (state and fixture) or _has_been_played(match) or any(fixture.reports):
        return nothing
    rule, minutes = state.stages[fixture.stage - 1].lateness, minutes_late(state, fixture, now)
    if rule is None or minutes is None:
        return nothing
    whole_match = match.rules.games_to_win * match.rules.vacas_to_win
    return GamesDue(minutes, min(rule.games_due(minutes), whole_match), match.score.awarded)


def _has_been_played(match: Match) -> bool:
    """Whether both pairs must have come. The one that waits may start a pad, or take its seats."""
    return match.over or (match.deals > 0 if match.mode == "dealt" else match.moved)
