"""A bare result: entered by the table or the organiser, or reported by the two pairs."""

from functools import partial

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import match_scope
from mus.app.core.lookup import FoundMatch
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.core.writers import MatchWriter
from mus.app.matches.corrections import conclude, require_right_to_change
from mus.app.matches.queries import committed_match
from mus.rules.commands import EnterResult
from mus.rules.outcome import Outcome
from mus.rules.results import read_result
from mus.rules.text import Json
from mus.tournament.commands import ReportResult


def put_result(context: RequestContext, match_id: str, body: Json) -> Json:
    committed = perform(
        context, match_scope(match_id), partial(decide_result, context, match_id, body)
    )
    return committed_match(context, committed, match_id)


def decide_result(context: RequestContext, match_id: str, body: Json, unit: UnitOfWork) -> None:
    writer = MatchWriter(unit, match_id, lock=True)
    found = writer.found
    side = roles.side_of(context.grant, found.fixture)
    if side is None:
        roles.require_scorer(context, found.scope, found.fixture)
    outcome = _read(context, found, body)
    if _changes_nothing(found, outcome, body):
        return
    require_right_to_change(unit, found, body)
    counting = _confirmed(found, outcome) if side is None else _report(writer, side, outcome)
    if counting:
        reason = unit.optional_text(body.get("reason"))
        writer.decide(EnterResult(counting, reason))
        conclude(writer, reason, body)


def _read(context: RequestContext, found: FoundMatch, body: Json) -> Outcome:
    allow_short = roles.organises(context.grant, found.scope) and "reason" in body
    return read_result(found.match.rules, body, found.match, allow_short=allow_short)


def _changes_nothing(found: FoundMatch, told: Outcome, body: Json) -> bool:
    """Repeating a result without its stones takes them away only if a reason is given."""
    standing = found.match.outcome
    if standing is None or found.match.void:
        return False
    return told == standing if "reason" in body else standing.bears_out(told)


def _confirmed(found: FoundMatch, told: Outcome) -> Outcome:
    """Confirming a report by its games alone keeps its stones, unless those are in dispute."""
    fixture = found.fixture
    reports = fixture.reports if fixture and fixture.live else ()
    fitting = {report for report in reports if report and report.bears_out(told)}
    return fitting.pop() if len(fitting) == 1 else told


def _report(writer: MatchWriter, side: int, outcome: Outcome) -> Outcome | None:
    """Gives the result on which both pairs now agree, with the stones if either gave them."""
    assert writer.tournament is not None
    match_id = writer.found.id
    pair = writer.tournament.state.fixtures[match_id].pairs[side]
    writer.tournament.decide(ReportResult(match_id, pair, outcome))
    return writer.tournament.state.fixtures[match_id].agreed
