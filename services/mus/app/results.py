"""A bare result: entered by the table or the organiser, or reported by the two pairs."""

from functools import partial

from mus.app import access
from mus.app.call import Call
from mus.app.change import Change, perform
from mus.app.corrections import conclude, require_right_to_change
from mus.app.drafting import MatchDraft
from mus.app.finding import FoundMatch
from mus.app.ids import match_scope
from mus.app.matches import answer_with_match
from mus.rules.commands import EnterResult
from mus.rules.outcome import Outcome
from mus.rules.results import read_result
from mus.rules.text import Json
from mus.tournament.commands import ReportResult


def put_result(call: Call, match_id: str, body: Json) -> Json:
    answer = perform(call, match_scope(match_id), partial(decide_result, call, match_id, body))
    return answer_with_match(call, answer, match_id)


def decide_result(call: Call, match_id: str, body: Json, change: Change) -> None:
    draft = MatchDraft(change, match_id, lock=True)
    found = draft.found
    side = access.side_of(call.grant, found.fixture)
    if side is None:
        access.require_scorer(call, found.scope, found.fixture)
    outcome = _read(call, found, body)
    if _changes_nothing(found, outcome, body):
        return
    require_right_to_change(change, found, body)
    counting = _confirmed(found, outcome) if side is None else _report(draft, side, outcome)
    if counting:
        reason = change.optional_text(body.get("reason"))
        draft.decide(EnterResult(counting, reason))
        conclude(draft, reason, body)


def _read(call: Call, found: FoundMatch, body: Json) -> Outcome:
    allow_short = access.organises(call.grant, found.scope) and "reason" in body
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


def _report(draft: MatchDraft, side: int, outcome: Outcome) -> Outcome | None:
    """Gives the result on which both pairs now agree, with the stones if either gave them."""
    assert draft.tournament is not None
    match_id = draft.found.id
    pair = draft.tournament.state.fixtures[match_id].pairs[side]
    draft.tournament.decide(ReportResult(match_id, pair, outcome))
    return draft.tournament.state.fixtures[match_id].agreed
