"""Reading a match, as the caller may see it."""

from collections.abc import Iterator

from msgspec import to_builtins

from mus.app import access
from mus.app.call import Call
from mus.app.change import Answer
from mus.app.finding import FoundMatch, find_match, names_at
from mus.app.folding import Folded
from mus.app.paging import Page, paged
from mus.app.play import Play
from mus.app.service import Service
from mus.audit.chain import Record
from mus.rules.events import Event, is_public
from mus.rules.refusal import Refusal
from mus.rules.text import Json
from mus.rules.view import Viewer, history_view, match_view
from mus.store.grants import Grant
from mus.tournament.view import schedule_view

_UNSCHEDULED = dict.fromkeys(("stage", "group", "round", "table", "scheduled_at", "report"))


def readable_match(call: Call, match_id: str) -> FoundMatch:
    found = find_match(call.service, match_id)
    access.require_reader(call, found.scope, private=found.private)
    return found


def get_match(call: Call, match_id: str, at: int | None = None) -> Json:
    found = readable_match(call, match_id)
    viewer = viewer_of(call.grant, found)
    if at is None or at == found.match.seq:
        return show_match(call.service, found, viewer)
    call.service.names.forget(found.scope)
    earlier = FoundMatch(_as_of(call.service, found, at), found.tournament)
    return show_match(call.service, earlier, Viewer(seat=viewer.seat)) | {"legal": []}


def list_events(call: Call, match_id: str, page: Page) -> Json:
    found = readable_match(call, match_id)
    return paged(visible_events(call.service, found, viewer_of(call.grant, found)), page, list)


def viewer_of(grant: Grant | None, found: FoundMatch) -> Viewer:
    return Viewer(
        seat=access.seat_of(grant, found.id),
        acts=access.scores(grant, found.scope, found.fixture),
        referee=access.organises(grant, found.scope),
    )


def show_match(service: Service, found: FoundMatch, viewer: Viewer) -> Json:
    read, play, fixture = names_at(service, found), found.play, found.fixture
    receipt = play.milestone and service.keys.receipt(found.id, *play.milestone)
    return {
        "id": found.id,
        **match_view(play.match, viewer, read),
        "status": found.status,
        "tournament": found.tournament.id if found.tournament else None,
        **(schedule_view(fixture) if fixture else _UNSCHEDULED),
        "receipt": to_builtins(receipt),
    }


def answer_with_match(call: Call, answer: Answer, match_id: str) -> Json:
    service = call.service
    tournament = None if answer.scope == match_id else answer.tournament
    found = FoundMatch(answer.folded(service.matches, match_id), tournament)
    return show_match(service, found, viewer_of(call.grant, found))


def visible_events(service: Service, found: FoundMatch, viewer: Viewer) -> Iterator[Json]:
    history = history_of(service, found)
    events = [event for _, event in history]
    read = names_at(service, found)
    for place, shown in history_view(events, viewer, read, opened=found.opened):
        record = history[place][0]
        yield shown | {"at": record.at, "actor": record.actor}


def history_of(service: Service, found: FoundMatch) -> list[tuple[Record, Event]]:
    """Every event, secrets and all."""
    return service.matches.history(found.id, found.folded.version)


def _as_of(service: Service, found: FoundMatch, seq: int) -> Folded[Play]:
    if not 1 <= seq <= found.match.seq:
        raise Refusal("no_such_moment", "`at` goes from 1 to {last} here", last=found.match.seq)
    history = history_of(service, found)
    public = [place for place, (_, event) in enumerate(history) if is_public(event)]
    records = [record for record, _ in history[: public[seq]]]
    return service.matches.fold(Folded(found.id), records)
