"""Reading a match, as the caller may see it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from msgspec.structs import asdict, replace

from mus.analysis.chance.match import Chance, match_chance
from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult
from mus.app.core.lookup import FoundMatch, find_match, names_at, opening
from mus.app.core.mirrored import is_mirror
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.receipts import receipt_at, statement_at
from mus.app.core.repository import Snapshot
from mus.app.core.service import Service
from mus.app.core.stored_match import StoredMatch
from mus.audit.chain import Record
from mus.audit.commitments import Commitment
from mus.audit.signing import Receipt
from mus.audit.statements import Statement
from mus.rules.events import Event, is_public
from mus.rules.refusal import Refusal
from mus.rules.views.events import EventView, history_view
from mus.rules.views.match import MatchView, match_view
from mus.rules.views.viewer import Viewer
from mus.store.grants import Grant
from mus.tournament.views.clocks import face_of
from mus.tournament.views.fixtures import ProposalView, ReportView, proposal_views, report_views


class _IdentifiedMatch(MatchView, frozen=True):
    # The only field that is not keyword-only, which puts it first in the JSON.
    id: str


class ServedMatch(_IdentifiedMatch, frozen=True, kw_only=True):
    """A match's view, with its place in its tournament and its latest receipt."""

    tournament: str | None
    stage: int | None
    group: int | None
    round: int | None
    table: int | None
    scheduled_at: str | None
    ends_at: datetime | None
    seconds_at_pause: int | None
    report: ReportView | None
    receipt: Receipt | None
    disputed: bool
    booked: bool
    proposals: tuple[ProposalView, ...]
    signed_commitment: Commitment | None
    statement: Statement | None
    chance: Chance | None


class RecordedEvent(EventView, frozen=True):
    """An event, with when it was recorded and by whose token."""

    at: str
    actor: str


def readable_match(context: RequestContext, match_id: str) -> FoundMatch:
    found = find_match(context.service, match_id)
    roles.require_reader(context, found.scope, private=found.private)
    return found


def get_match(context: RequestContext, match_id: str, at: int | None = None) -> ServedMatch:
    """The match now, or as it stood at the `seq` given in `at`."""
    found = readable_match(context, match_id)
    viewer = viewer_of(context.grant, found)
    if at is None or at == found.match.seq:
        return show_match(context.service, found, viewer)
    earlier = FoundMatch(_as_of(context.service, found, at), found.tournament)
    return replace(show_match(context.service, earlier, Viewer(seat=viewer.seat)), legal=())


def list_events(context: RequestContext, match_id: str, page: Page) -> Listing[RecordedEvent]:
    found = readable_match(context, match_id)
    return paged(
        visible_events(context.service, found, viewer_of(context.grant, found)), page, list
    )


def viewer_of(grant: Grant | None, found: FoundMatch) -> Viewer:
    return Viewer(
        seat=roles.seat_of(grant, found.id),
        acts=roles.scores(grant, found.scope, found.fixture),
        referee=roles.organises(grant, found.scope),
    )


def show_match(service: Service, found: FoundMatch, viewer: Viewer) -> ServedMatch:
    stored, fixture = found.stored, found.fixture
    milestone = None if is_mirror(service, found.id) else stored.milestone
    view = asdict(match_view(stored.match, viewer, names_at(service, found)))
    view["status"] = found.status
    return ServedMatch(
        found.id,
        **view,
        tournament=found.tournament.id if found.tournament else None,
        stage=fixture.stage if fixture else None,
        group=fixture.group if fixture else None,
        round=fixture.round if fixture else None,
        table=fixture.listed_table if fixture else None,
        scheduled_at=fixture.scheduled_at if fixture else None,
        **asdict(face_of(None if stored.match.over else found.clock)),
        report=next(iter(report_views(fixture)), None) if fixture and fixture.live else None,
        booked=fixture is not None and fixture.booked,
        proposals=proposal_views(fixture) if fixture else (),
        receipt=receipt_at(service, found.id, milestone) if milestone else None,
        statement=statement_at(service, found.id, milestone, found.tournament)
        if milestone
        else None,
        disputed=fixture is not None and fixture.disputed,
        signed_commitment=_signed_commitment(service, found),
        chance=chance_of(found),
    )


def chance_of(found: FoundMatch) -> Chance | None:
    """A tournament may void a match before the match's own stream says so."""
    return None if found.status == "void" else match_chance(found.match)


def _signed_commitment(service: Service, found: FoundMatch) -> Commitment | None:
    """For whoever is about to take a seat."""
    dealer = found.match.dealer
    if dealer is None or all(dealer.claimed) or found.match.over or is_mirror(service, found.id):
        return None
    return service.keys.commitment(found.id, 0, dealer.commitment)


def committed_match(
    context: RequestContext, committed: CommitResult[Any], match_id: str
) -> ServedMatch:
    service = context.service
    tournament = None if committed.scope == match_id else committed.tournament
    found = FoundMatch(committed.snapshot(service.matches, match_id), tournament)
    return show_match(service, found, viewer_of(context.grant, found))


def visible_events(service: Service, found: FoundMatch, viewer: Viewer) -> Iterator[RecordedEvent]:
    history = history_of(service, found)
    events = [event for _, event in history]
    read = names_at(service, found)
    for place, shown in history_view(events, viewer, read, opened=found.opened):
        record = history[place][0]
        yield RecordedEvent(shown.seq, shown.type, shown.fields, record.at, record.actor)


def history_of(service: Service, found: FoundMatch) -> list[tuple[Record, Event]]:
    """Every event with its record, including what no viewer may see yet."""
    return service.matches.history(found.id, found.snapshot.version)


def events_of(service: Service, found: FoundMatch) -> list[Event]:
    """Every event. A match that nobody has written to is given the one that it would open with."""
    if found.snapshot.state is None and found.tournament:
        return [opening(found.tournament, found.id)]
    return [event for _, event in history_of(service, found)]


def _as_of(service: Service, found: FoundMatch, seq: int) -> Snapshot[StoredMatch]:
    if not 1 <= seq <= found.match.seq:
        raise Refusal("no_such_moment", "`at` goes from 1 to {last} here", last=found.match.seq)
    history = history_of(service, found)
    public = [place for place, (_, event) in enumerate(history) if is_public(event)]
    records = [record for record, _ in history[: public[seq]]]
    return service.matches.fold(Snapshot(found.id), records)
