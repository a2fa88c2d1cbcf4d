"""A bare result: entered by the table or the organiser, or reported by the two pairs."""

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
    def work(change: Change) -> None:
        draft = MatchDraft(change, match_id, lock=True)
        found = draft.found
        side = access.side_of(call.grant, found.fixture)
        if side is None:
            access.require_scorer(call, found.scope, found.fixture)
        outcome = _read(call, found, body)
        if outcome == found.match.outcome and not found.match.void:
            return
        require_right_to_change(change, found, body)
        if side is None or _other_pair_agrees(draft, side, outcome):
            reason = change.optional_text(body.get("reason"))
            draft.decide(EnterResult(outcome, reason))
            conclude(draft, reason, body)

    return answer_with_match(call, perform(call, match_scope(match_id), work), match_id)


def _read(call: Call, found: FoundMatch, body: Json) -> Outcome:
    allow_short = access.organises(call.grant, found.scope) and "reason" in body
    return read_result(found.match.rules, body, found.match, allow_short=allow_short)


def _other_pair_agrees(draft: MatchDraft, side: int, outcome: Outcome) -> bool:
    assert draft.tournament is not None
    match_id = draft.found.id
    pair = draft.tournament.state.fixtures[match_id].pairs[side]
    draft.tournament.decide(ReportResult(match_id, pair, outcome))
    return draft.tournament.state.fixtures[match_id].agreed is not None
