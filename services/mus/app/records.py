"""A match's text record: writing one, and playing one onto a match that has not begun."""

from mus.app import access
from mus.app.call import Call
from mus.app.change import Change, perform
from mus.app.corrections import conclude
from mus.app.drafting import MatchDraft
from mus.app.finding import names_at, opening
from mus.app.ids import match_scope
from mus.app.matches import answer_with_match, history_of, readable_match
from mus.rules.events import Event, ResultEntered, RulingMade
from mus.rules.record.parser import read_record
from mus.rules.record.play import play_record
from mus.rules.record.writer import write_record
from mus.rules.text import Json


def get_record(call: Call, match_id: str) -> str:
    found = readable_match(call, match_id)
    events = [event for _, event in history_of(call.service, found)]
    if not events and found.tournament:
        events = [opening(found.tournament, match_id)]
    return write_record(events, names_at(call.service, found), opened=found.opened)


def upload_record(call: Call, match_id: str, data: bytes) -> Json:
    def work(change: Change) -> None:
        draft = MatchDraft(change, match_id, lock=True)
        found = draft.found
        access.require_scorer(call, found.scope, found.fixture)
        read = names_at(call.service, found)
        events = play_record(read_record(data), found.match, read, change.text)
        if any(map(_is_the_referees, events)):
            access.require_organiser(call, found.scope)
        draft.add(events)
        if draft.found.match.revision:
            conclude(draft, None, {})

    return answer_with_match(call, perform(call, match_scope(match_id), work), match_id)


def _is_the_referees(event: Event) -> bool:
    """A short result or a changed one always has a reason."""
    return isinstance(event, RulingMade) or (
        isinstance(event, ResultEntered) and event.reason is not None
    )
