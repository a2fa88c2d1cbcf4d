"""Write a match's text record, or play one onto a match that has not begun."""

from functools import cache, partial

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import match_scope
from mus.app.core.lookup import find_match, names_at
from mus.app.core.slices import in_thread
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.queries import ServedMatch, committed_match, events_of, readable_match
from mus.app.matches.writer import MatchWriter
from mus.rules.events import Event, ResultEntered, RulingMade
from mus.rules.record.parser import TextRecord, read_record
from mus.rules.record.play import play_record
from mus.rules.record.words import lines_of
from mus.rules.record.writer import write_record
from mus.rules.refusal import RowTexts, quoting


def get_record(context: RequestContext, match_id: str) -> str:
    found = readable_match(context, match_id)
    events = events_of(context.service, found)
    return write_record(events, names_at(context.service, found), opened=found.opened)


def upload_record(context: RequestContext, match_id: str, data: bytes) -> ServedMatch:
    parsed = cache(lambda: in_thread(partial(_parse, data)))
    # Before the lock, so that no table waits for it; and not for a caller who will be refused.
    before = find_match(context.service, match_id)
    if roles.scores(context.grant, before.scope, before.fixture):
        parsed()

    def work(unit: UnitOfWork) -> None:
        writer = MatchWriter(unit, match_id)
        found = writer.found
        roles.require_scorer(context, found.scope, found.fixture)
        read, (record, lines) = names_at(context.service, found), parsed()
        # Read here, since a thread may not ask Postgres.
        names = {player.name: read(player.name) for player in found.match.players}
        play = partial(play_record, record, found.match, names.__getitem__, unit.text)
        with quoting(lines):
            events = in_thread(play)
        if any(map(_is_the_referees, events)):
            roles.require_organiser(context, found.scope)
        writer.add_record(events)

    return committed_match(context, perform(context, match_scope(match_id), work), match_id)


def _parse(data: bytes) -> tuple[TextRecord, RowTexts]:
    """The record, and its lines for a refusal to quote."""
    lines = RowTexts(dict(enumerate(lines_of(data), 1)), numbered=True)
    with quoting(lines):
        return read_record(data), lines


def _is_the_referees(event: Event) -> bool:
    """Say whether it is a ruling, or a short or changed result, which always has a reason."""
    return isinstance(event, RulingMade) or (
        isinstance(event, ResultEntered) and event.reason is not None
    )
