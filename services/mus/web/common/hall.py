"""The room just now: who is playing where, who is waiting, and what needs the organiser."""

from heapq import nlargest

from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.paging import Page
from mus.app.tournaments.queries import list_tournament_events
from mus.web.common.match_cards import MatchCard
from mus.web.common.tournament_page import TournamentPage

LATEST = 8
_EVENTS_READ = 80


class Room(Struct, frozen=True):
    on: list[MatchCard]
    """Being played or called, by table."""

    waiting: list[MatchCard]
    free_pairs: list[str]
    """Those with a match waiting, and none on."""

    free_tables: list[int]
    reported: list[MatchCard]
    """Those with a reported result that does not count yet."""

    latest: list[MatchCard]


def room_of(page: TournamentPage) -> Room:
    live = [match for matches in page.rounds.values() for match in matches if not match.over]
    on = _on_now(live, with_tables=page.state.tables > 0)
    on_ids = {match.id for match in on}
    busy = {pair for match in on for pair in match.pairs}
    waiting = [match for match in live if match.id not in on_ids]
    return Room(
        on=sorted(on, key=lambda match: (match.table is None, match.table)),
        waiting=[replace(m, waiting=True, ready=busy.isdisjoint(m.pairs)) for m in waiting],
        free_pairs=list({p: None for match in waiting for p in match.pairs if p not in busy}),
        free_tables=_free_tables(page.state.tables, on),
        reported=[match for match in live if match.reports],
        latest=_latest(page),
    )


def _latest(page: TournamentPage) -> list[MatchCard]:
    """The results that came in last, newest first, so that one just mistyped is at the top."""
    tail = Page(_EVENTS_READ, max(page.state.seq - _EVENTS_READ, 0))
    events = list_tournament_events(page.context, page.state.id, tail).items
    came_in = {event["match"]: event["seq"] for event in events if "outcome" in event}
    over = (match for match in page.standing_matches if match.over)
    return nlargest(LATEST, over, key=lambda match: (came_in.get(match.id, 0), match.number))


def _on_now(live: list[MatchCard], *, with_tables: bool) -> list[MatchCard]:
    """The matches begun or at a table; without tables, also those whose pairs are both free."""
    on = [match for match in live if match.table or match.status == "playing"]
    busy = {pair for match in on for pair in match.pairs}
    for match in [] if with_tables else live:
        if busy.isdisjoint(match.pairs) and not match.scheduled_at:
            on.append(match)
            busy.update(match.pairs)
    return on


def _free_tables(tables: int, on: list[MatchCard]) -> list[int]:
    taken = {match.table for match in on}
    return [table for table in range(1, tables + 1) if table not in taken]
