"""Read and set the clocks of the rounds that are being played."""

from datetime import datetime

from msgspec import Struct

from mus.app.access.organising import organise
from mus.app.access.roles import require_organiser
from mus.app.core.context import RequestContext
from mus.app.core.ids import tournament_scope
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.projections.runner import settle_finished
from mus.app.tournaments.queries import readable_tournament
from mus.rules.refusal import Conflict
from mus.tournament.commands import SetClock
from mus.tournament.handlers.clocks import allows, no_round
from mus.tournament.round_clock import ClockAction, ClockKey
from mus.tournament.state import Tournament
from mus.tournament.views.clocks import ClockView, clock_views, is_live, live_clocks


class ClockRequest(Struct, frozen=True):
    action: ClockAction
    minutes: int | None = None
    stage: int | None = None
    """None means every stage that is being played."""

    round: int | None = None
    match: str | None = None
    """A match that has, or is to have, a clock of its own."""


class Clocks(Struct, frozen=True):
    now: datetime
    """The server's time, for a display whose own is wrong."""

    clocks: list[ClockView]


def get_clocks(context: RequestContext, tournament_id: str) -> Clocks:
    return _shown(context, readable_tournament(context, tournament_id))


def set_clock(context: RequestContext, tournament_id: str, request: ClockRequest) -> Clocks:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        now = unit.now.replace(microsecond=0)
        for stage, round_, match in _clocks_meant(writer.state, request, now):
            writer.decide(SetClock(stage, round_, request.action, now, request.minutes, match))

    # The result that draws the round to be timed may have been entered a moment ago.
    require_organiser(context, tournament_id)
    settle_finished(context.service, tournament_scope(tournament_id))
    return _shown(context, organise(context, tournament_id, work).tournament)


def _clocks_meant(state: Tournament, request: ClockRequest, now: datetime) -> list[ClockKey]:
    """The clocks to act on. If the action suits none, the first, which will say why not."""
    keys = [_own_clock(state, request.match)] if request.match else _of_rounds(state, request)
    return [each for each in keys if allows(state, each, request.action, now)] or keys[:1]


def _own_clock(state: Tournament, match: str) -> ClockKey:
    fixture = state.fixture(match)
    if not fixture.live:
        raise Conflict("nothing_to_time", "this match is over, so it needs no clock")
    return ClockKey(fixture.stage, fixture.round, match)


def _of_rounds(state: Tournament, request: ClockRequest) -> list[ClockKey]:
    """The rounds' clocks and, unless they are to be started, their matches' own."""
    rounds = [
        (stage, number)
        for stage, number in sorted(state.rounds)
        if request.stage in (None, stage) and request.round in (None, number)
        if is_live(state, (stage, number))
    ]
    if not rounds:
        raise no_round()
    if request.action == "start":
        return [ClockKey(*each) for each in _to_start(state, rounds, request.minutes)]
    own = [key for key in live_clocks(state) if key.match and (key.stage, key.round) in rounds]
    return [*(ClockKey(*each) for each in rounds), *own]


def _to_start(
    state: Tournament, rounds: list[tuple[int, int]], minutes: int | None
) -> list[tuple[int, int]]:
    """The earliest round of each stage; without `minutes`, only of those that are timed."""
    earliest = sorted(dict(reversed(rounds)).items())
    return [each for each in earliest if minutes or state.stages[each[0] - 1].is_timed] or earliest


def _shown(context: RequestContext, state: Tournament) -> Clocks:
    return Clocks(context.service.clock.now(), clock_views(state))
