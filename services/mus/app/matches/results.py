"""Take a bare result from the table, a scorer or the organiser, or a report from a pair."""

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import match_scope
from mus.app.core.lookup import FoundMatch
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.corrections import require_right_to_change
from mus.app.matches.queries import ServedMatch, committed_match
from mus.app.matches.requests import ResultRequest
from mus.app.matches.writer import MatchWriter
from mus.rules.commands import EnterResult
from mus.rules.outcome import Outcome
from mus.rules.refusal import Conflict
from mus.rules.results import BareResult, as_it_stands, is_short, read_result
from mus.tournament.commands import ReportResult, UpholdResult
from mus.tournament.handlers.fixtures import may_count_alone

TIME_RAN_OUT = "Time ran out"
"""The reason of a short result that the clock allowed, if it comes with none."""


def put_result(context: RequestContext, match_id: str, request: ResultRequest) -> ServedMatch:
    def work(unit: UnitOfWork) -> None:
        decide_result(unit, MatchWriter(unit, match_id), request)

    return committed_match(context, perform(context, match_scope(match_id), work), match_id)


def decide_result(unit: UnitOfWork, writer: MatchWriter, request: ResultRequest) -> None:
    context, found = unit.context, writer.found
    side = roles.side_of(context.grant, found.fixture)
    if side is None and not roles.enters_results(context.grant, found.scope):
        roles.require_scorer(context, found.scope, found.fixture)
    outcome = _read(unit, found, request)
    if side is not None and found.fixture and found.fixture.open_to_objection:
        _report(writer, side, outcome, contests=request.contests)
        return
    if _changes_nothing(found, outcome, request):
        _uphold(unit, writer, request)
        return
    require_right_to_change(unit, found, request)
    if side is None:
        counting: Outcome | None = _confirmed(found, outcome)
    else:
        counting = _report(writer, side, outcome, contests=request.contests)
    if counting:
        reason = request.reason or (TIME_RAN_OUT if is_short(found.match.rules, counting) else None)
        writer.decide(EnterResult(counting, unit.optional_text(reason)), request)


def _read(unit: UnitOfWork, found: FoundMatch, request: ResultRequest) -> Outcome:
    match, clock = found.match, found.clock
    if not request.as_it_stands:
        told = BareResult(request.games, request.stones, request.vacas, request.absent)
    elif match.outcome:
        return match.outcome
    else:
        told = as_it_stands(match.score)
    allow_short = roles.organises(unit.context.grant, found.scope) and request.reason is not None
    time_is_up = clock is not None and clock.is_up(unit.now)
    return read_result(match.rules, told, match, allow_short=allow_short, time_is_up=time_is_up)


def _changes_nothing(found: FoundMatch, told: Outcome, request: ResultRequest) -> bool:
    """Say whether this repeats the result. Leaving out its stones does, unless with a reason."""
    standing = found.match.outcome
    if standing is None or found.match.void:
        return False
    return told == standing if request.reason is not None else standing.bears_out(told)


def _confirmed(found: FoundMatch, told: Outcome) -> Outcome:
    """Give the result the stones of the report that it confirms, unless they are in dispute."""
    fixture = found.fixture
    reports = fixture.reports if fixture and fixture.live else ()
    fitting = {report for report in reports if report and report.bears_out(told)}
    return fitting.pop() if len(fitting) == 1 else told


def _require_own_stones(found: FoundMatch, side: int, told: Outcome) -> None:
    """Refuse a report that would confirm the other pair's stones just by leaving its own out."""
    theirs = found.fixture.reports[1 - side] if found.fixture else None
    if theirs and theirs != told and theirs.bears_out(told):
        raise Conflict(
            "stones_needed",
            "this differs from the other pair's report only in having no stones: enter the stones"
            " as you have them, confirm their report, or see the organiser",
        )


def _report(writer: MatchWriter, side: int, outcome: Outcome, *, contests: bool) -> Outcome | None:
    """Record a pair's report, and give the result that it makes count, if any."""
    found, tournament = writer.found, writer.tournament
    assert tournament is not None and found.fixture is not None
    if contests:
        _require_own_stones(found, side, outcome)
    recorded = found.match.mode is not None
    alone = not recorded and may_count_alone(tournament.state, found.fixture, side, outcome)
    tournament.decide(ReportResult(found.id, found.fixture.pairs[side], outcome, alone))
    return outcome if alone else tournament.state.fixtures[found.id].agreed


def _uphold(unit: UnitOfWork, writer: MatchWriter, request: ResultRequest) -> None:
    """End a dispute in favour of the result that stands, if it is the organiser who repeats it."""
    found = writer.found
    disputed = found.fixture is not None and found.fixture.disputed
    if disputed and writer.tournament and roles.organises(unit.context.grant, found.scope):
        writer.tournament.decide(UpholdResult(found.id, unit.optional_text(request.reason)))
