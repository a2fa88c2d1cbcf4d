"""Reading a match, as the caller may see it."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult
from mus.app.core.lookup import FoundMatch, find_match, names_at
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.repository import Snapshot
from mus.app.core.service import Service
from mus.app.core.stored_match import StoredMatch
from mus.audit.chain import Record
from mus.rules.events import Event, is_public
from mus.rules.refusal import Refusal
from mus.rules.text import Json
from mus.rules.views.events import history_view
from mus.rules.views.match import match_view
from mus.rules.views.viewer import Viewer
from mus.store.grants import Grant
from mus.tournament.views import schedule_view

_UNSCHEDULED = dict.fromkeys(("stage", "group", "round", "table", "scheduled_at", "report"))


def readable_match(context: RequestContext, match_id: str) -> FoundMatch:
    found = find_match(context.service, match_id)
    roles.require_reader(context, found.scope, private=found.private)
    return found


def get_match(context: RequestContext, match_id: str, at: int | None = None) -> Json:
    found = readable_match(context, match_id)
    viewer = viewer_of(context.grant, found)
    if at is None or at == found.match.seq:
        return show_match(context.service, found, viewer)
    earlier = FoundMatch(_as_of(context.service, found, at), found.tournament)
    return show_match(context.service, earlier, Viewer(seat=viewer.seat)) | {"legal": []}


def list_events(context: RequestContext, match_id: str, page: Page) -> Listing[Json]:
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


def show_match(service: Service, found: FoundMatch, viewer: Viewer) -> Json:
    read, play, fixture = names_at(service, found), found.stored, found.fixture
    receipt = play.milestone and service.keys.receipt(found.id, *play.milestone)
    return {
        "id": found.id,
        **match_view(play.match, viewer, read),
        "status": found.status,
        "tournament": found.tournament.id if found.tournament else None,
        **(schedule_view(fixture) if fixture else _UNSCHEDULED),
        "receipt": to_builtins(receipt),
    }


def committed_match(context: RequestContext, committed: CommitResult[Any], match_id: str) -> Json:
    service = context.service
    tournament = None if committed.scope == match_id else committed.tournament
    found = FoundMatch(committed.snapshot(service.matches, match_id), tournament)
    return show_match(service, found, viewer_of(context.grant, found))


def visible_events(service: Service, found: FoundMatch, viewer: Viewer) -> Iterator[Json]:
    history = history_of(service, found)
    events = [event for _, event in history]
    read = names_at(service, found)
    for place, shown in history_view(events, viewer, read, opened=found.opened):
        record = history[place][0]
        yield shown | {"at": record.at, "actor": record.actor}


def history_of(service: Service, found: FoundMatch) -> list[tuple[Record, Event]]:
    """Every event, secrets and all."""
    return service.matches.history(found.id, found.snapshot.version)


def _as_of(service: Service, found: FoundMatch, seq: int) -> Snapshot[StoredMatch]:
    if not 1 <= seq <= found.match.seq:
        raise Refusal("no_such_moment", "`at` goes from 1 to {last} here", last=found.match.seq)
    history = history_of(service, found)
    public = [place for place, (_, event) in enumerate(history) if is_public(event)]
    records = [record for record, _ in history[: public[seq]]]
    return service.matches.fold(Snapshot(found.id), records)
