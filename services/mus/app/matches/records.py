"""Write a match's text record, or play one onto a match that has not begun."""

from functools import cache, partial

from msgspec import Struct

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
from mus.rules.record.language import faults_of
from mus.rules.record.parser import TextRecord, read_record
from mus.rules.record.play import Keeper, play_record
from mus.rules.record.writer import write_record
from mus.rules.state import Match
from mus.rules.text import Reader


class UploadedRecord(Struct, frozen=True):
    match: ServedMatch
    names_its_rules: bool


def get_record(context: RequestContext, match_id: str) -> str:
    found = readable_match(context, match_id)
    events = events_of(context.service, found)
    return write_record(events, names_at(context.service, found), opened=found.opened)


def upload_record(context: RequestContext, match_id: str, data: bytes) -> UploadedRecord:
    parsed = cache(lambda: in_thread(partial(_parse, data)))
    # Before the lock, so that no table waits for it; and not for a caller who will be refused.
    before = find_match(context.service, match_id)
    if roles.scores(context.grant, before.scope, before.fixture):
        parsed()

    def work(unit: UnitOfWork) -> None:
        writer = MatchWriter(unit, match_id)
        found = writer.found
        roles.require_scorer(context, found.scope, found.fixture)
        read, record = names_at(context.service, found), parsed()
        # Read here, since a thread may not ask Postgres.
        names = {player.name: read(player.name) for player in found.match.players}
        events = in_thread(partial(_play, data, record, found.match, names.__getitem__, unit.text))
        if any(map(_is_the_referees, events)):
            roles.require_organiser(context, found.scope)
        writer.add_record(events)

    match = committed_match(context, perform(context, match_scope(match_id), work), match_id)
    return UploadedRecord(match, parsed().names_its_rules)


def _parse(data: bytes) -> TextRecord:
    with faults_of(data):
        return read_record(data)


def _play(data: bytes, record: TextRecord, match: Match, read: Reader, keep: Keeper) -> list[Event]:
    with faults_of(data):
        return play_record(record, match, read, keep)


def _is_the_referees(event: Event) -> bool:
    """Say whether it is a ruling, or a short or changed result, which always has a reason."""
    return isinstance(event, RulingMade) or (
        isinstance(event, ResultEntered) and event.reason is not None
    )
