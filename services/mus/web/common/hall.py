"""The room just now: who is playing where, who is waiting, and what needs the organiser."""

from heapq import nlargest

from mus.app.core.paging import Page
from mus.app.tournaments.queries import list_tournament_events
from mus.rules.text import Json
from mus.web.common.tournament_page import TournamentPage

LATEST = 8
_EVENTS_READ = 80


def hall_of(picture: TournamentPage) -> Json:
    live = [m for matches in picture.rounds.values() for m in matches if _is_live(m)]
    on = _on_now(live, with_tables=picture.state.tables > 0)
    on_ids = {match["id"] for match in on}
    busy = {pair for match in on for pair in match["pairs"]}
    waiting = [match for match in live if match["id"] not in on_ids]
    return {
        "on": sorted(on, key=lambda match: (match["table"] is None, match["table"])),
        "waiting": [match | {"ready": busy.isdisjoint(match["pairs"])} for match in waiting],
        "free_pairs": list({p: None for m in waiting for p in m["pairs"] if p not in busy}),
        "free_tables": _free_tables(picture.state.tables, on),
        "reported": [match for match in live if match["reports"]],
        "latest": _latest(picture),
    }


def _latest(picture: TournamentPage) -> list[Json]:
    """In the order in which they came in, so that a slip of the finger is at the top."""
    state = picture.state
    tail = Page(_EVENTS_READ, max(state.seq - _EVENTS_READ, 0))
    events = list_tournament_events(picture.context, state.id, tail).items
    came_in = {event["match"]: event["seq"] for event in events if "outcome" in event}
    over = (match for match in picture.standing_matches if match["over"])
    return nlargest(LATEST, over, key=lambda match: (came_in.get(match["id"], 0), match["number"]))


def _is_live(match: Json) -> bool:
    return match["status"] in ("scheduled", "playing")


def _on_now(live: list[Json], *, with_tables: bool) -> list[Json]:
    """Where no tables are given out, a match is on as soon as both its pairs are free."""
    on = [match for match in live if match["table"] or match["status"] == "playing"]
    busy = {pair for match in on for pair in match["pairs"]}
    for match in [] if with_tables else live:
        if busy.isdisjoint(match["pairs"]) and not match["scheduled_at"]:
            on.append(match)
            busy.update(match["pairs"])
    return on


def _free_tables(tables: int, on: list[Json]) -> list[int]:
    return sorted(set(range(1, tables + 1)) - {match["table"] for match in on})
