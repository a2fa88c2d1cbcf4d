"""Read a tournament, its events, or the list of tournaments."""

import unicodedata
from functools import partial

import msgspec

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import TOURNAMENT_PREFIX
from mus.app.core.lookup import find_tournament, names_in
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.read_models import STORED_AS
from mus.app.core.service import Service
from mus.app.core.slices import sliced
from mus.app.tournaments.holding import with_associations
from mus.rules.refusal import Refusal
from mus.rules.text import Json
from mus.tournament.state import Tournament
from mus.tournament.views import event_view, tournament_view
from mus.tournament.views.overview import TournamentView

_BATCH = 25


class TournamentFilter(Page, frozen=True):
    """A page of the tournaments that have this status, and each word of `q` in name or venue."""

    status: str | None = None
    q: str = ""
    archived: bool = False
    """Whether archived ones are listed too."""

    def admits(self, tournament: TournamentView) -> bool:
        name = _folded(f"{tournament.name} {tournament.venue or ''}")
        return (
            (self.archived or not tournament.archived)
            and self.status in (None, tournament.status)
            and all(word in name for word in _folded(self.q).split())
        )


def _folded(text: str) -> str:
    """The text without case or accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def readable_tournament(
    context: RequestContext, tournament_id: str, at: int | None = None
) -> Tournament:
    """Give the state, now or at an earlier `seq`, if the caller may read it."""
    snapshot = find_tournament(context.service, tournament_id)
    roles.require_reader(context, tournament_id, private=snapshot.now.private)
    if at is None:
        return snapshot.now
    if not 1 <= at <= snapshot.version:
        raise Refusal("no_such_moment", "`at` goes from 1 to {last} here", last=snapshot.version)
    replay = partial(context.service.tournaments.at, tournament_id, at)
    return context.service.shared_work.result(tournament_id, ("state", at), replay).now


def get_tournament(
    context: RequestContext, tournament_id: str, at: int | None = None
) -> TournamentView:
    return show_tournament(context.service, readable_tournament(context, tournament_id, at))


def list_tournaments(context: RequestContext, page: TournamentFilter) -> Listing[TournamentView]:
    """List tournaments, newest first, without the private ones that the caller may not read."""
    found: list[tuple[int, TournamentView]] = []
    before = page.cursor
    while len(found) <= page.limit and (
        batch := _summaries(context, before, max(page.limit + 1, _BATCH))
    ):
        found += (
            (position, summary)
            for position, summary in batch
            if roles.may_read(context.grant, summary.id, private=summary.private)
            and page.admits(summary)
        )
        before = batch[-1][0]
    following = str(found[page.limit - 1][0]) if len(found) > page.limit else None
    summaries = [summary for _, summary in found[: page.limit]]
    return Listing(with_associations(context.service, summaries), following)


def list_tournament_events(
    context: RequestContext, tournament_id: str, page: Page
) -> Listing[Json]:
    service, tournament = context.service, readable_tournament(context, tournament_id)
    read = names_in(service, tournament)

    def show(versions: list[int]) -> list[Json]:
        records = service.events.read(tournament_id, versions[0], versions[-1]) if versions else ()
        return [
            event_view(service.tournaments.codec.decode(record), read)
            | {"seq": record.version, "type": record.type, "at": record.at, "actor": record.actor}
            for record in sliced(records)
        ]

    return paged(range(1, tournament.seq + 1), page, show)


def _summaries(
    context: RequestContext, before: int | None, limit: int
) -> list[tuple[int, TournamentView]]:
    service = context.service
    scopes = service.streams.newest_scopes(TOURNAMENT_PREFIX, before, limit)
    stored = service.read_models.documents(
        [s.id for s in scopes if not s.pending], STORED_AS["summary"]
    )
    return [
        (s.position, msgspec.json.decode(stored[s.id].body, type=TournamentView))
        if s.id in stored
        else (s.position, _view(service, find_tournament(service, s.id).now))
        for s in scopes
    ]


def show_tournament(service: Service, tournament: Tournament) -> TournamentView:
    return with_associations(service, [_view(service, tournament)])[0]


def _view(service: Service, tournament: Tournament) -> TournamentView:
    return tournament_view(tournament, names_in(service, tournament))
